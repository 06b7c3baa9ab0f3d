package occm.octavia.plan;

import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.stream.Stream;
import occm.core.model.EndpointSlice;
import occm.core.node.NodePlanner;
import occm.core.rig.Pods;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

/** Pods as members, and draining. */
class MemberChooserTest extends PlanTable {
  private static final String SET = "set members of TCP 80: ";
  private static final EndpointSlice.Endpoint ONE = Pods.ready("one", "10.244.0.1", "a");
  private static final EndpointSlice.Endpoint TWO = Pods.ready("two", "10.244.1.2", "b");

  /** The pool has both pods, and the slice has these. */
  private static Given pods(Given given, EndpointSlice.Endpoint... pods) {
    given
        .port80
        .members
        .getFirst()
        .set("name", "one")
        .set("address", ONE.address())
        .set("protocolPort", 8080);
    given
        .port80
        .members
        .getLast()
        .set("name", "two")
        .set("address", TWO.address())
        .set("protocolPort", 8080);
    given.pods.addAll(List.of(pods));
    return given.configure("pod-members=true").annotate("members", "pods");
  }

  private static Given draining(Given given, String... cordoned) {
    Stream.of(cordoned).forEach(name -> given.nodes.get(name).cordoned(true));
    return given.configure("drain-members=true");
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row("ready pods are the members", given -> pods(given, ONE, TWO), SETTLED),
        row(
            "a pod that is not ready leaves",
            given -> pods(given, ONE, Pods.unready(TWO)),
            SET + "remove two"),
        row(
            "an address on no Node is never a member",
            given -> pods(given, ONE, TWO, Pods.ready("", "169.254.169.254", "")),
            "warning LoadBalancerEndpointsRefused",
            SETTLED),
        row(
            "the label that excludes a Node is about its node ports",
            given -> pods(given, ONE, TWO).nodes.get("b").excluded(true),
            SETTLED),
        row(
            "without draining, a terminating pod leaves",
            given -> pods(given.configure("drain-members=false"), ONE, Pods.terminating(TWO)),
            SET + "remove two"),
        row(
            "unless only such pods are left",
            given ->
                pods(
                    given.configure("drain-members=false"),
                    Pods.stopping(ONE),
                    Pods.terminating(TWO)),
            SET + "remove one"),
        row(
            "with draining it stays",
            given -> draining(pods(given, ONE, Pods.stopping(TWO))),
            SET + "drain two"),
        row(
            "but is not added",
            given ->
                draining(
                    pods(
                        given, ONE, TWO, Pods.terminating(Pods.ready("three", "10.244.0.3", "a")))),
            SETTLED),
        row(
            "a new pod at a drained one's address takes traffic",
            given ->
                draining(pods(given, ONE, Pods.ready("three", TWO.address(), "b")))
                    .port80
                    .members
                    .getLast()
                    .set("weight", 0)
                    .tags("occm_weight_5"),
            SET + "update three"),
        row(
            "a cordon does not count with the key off",
            given -> given.configure("drain-members=false").nodes.get("a").cordoned(true),
            SETTLED),
        row(
            "a Node whose server is down is drained before a cordoned one",
            given ->
                draining(given, "a").nodes.get("b").ready(false).taint(NodePlanner.SHUTDOWN_TAINT),
            SET + "drain b"),
        row("a cordoned Node is drained", given -> draining(given, "a"), SET + "drain a"),
        row(
            "so is one that the autoscaler removes",
            given -> draining(given).nodes.get("a").taint("ToBeDeletedByClusterAutoscaler"),
            SET + "drain a"),
        row(
            "an excluded Node leaves at once",
            given -> draining(given, "a").nodes.get("a").excluded(true),
            SET + "remove a"),
        row(
            "unless it is being deleted, as Karpenter labels such a Node",
            given -> draining(given).nodes.get("a").deleting().excluded(true),
            SET + "drain a"),
        row(
            "an excluded Node does not join when it is deleted",
            given -> {
              draining(given).nodes.get("a").deleting().excluded(true);
              given.port80.members.removeFirst();
            },
            SETTLED),
        row("draining never empties the pool", given -> draining(given, "a", "b"), SETTLED),
        row(
            "nor if an operator has drained the rest",
            given -> draining(given, "a").port80.members.getLast().set("weight", 0),
            SETTLED),
        row(
            "under the Local policy a cordoned Node may have the only pods",
            given ->
                draining(given, "a").annotate("enable-health-monitor", "false").service.local(true),
            "warning LoadBalancerLocalWithoutMonitor",
            SETTLED),
        row(
            "an uncordoned Node gets its weight back",
            given ->
                draining(given).port80.members.getFirst().set("weight", 0).tags("occm_weight_7"),
            SET + "restore a"),
        row(
            "ovn has no weights, so it leaves",
            given -> draining(given, "a").ovn(),
            SET + "remove a"));
  }
}
