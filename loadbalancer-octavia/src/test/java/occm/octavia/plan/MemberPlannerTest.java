package occm.octavia.plan;

import static java.util.stream.Collectors.joining;
import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.core.model.ServicePort.Protocol;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MemberPlannerTest extends PlanTable {
  private static final String SET = "set members of TCP 80: ";

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "one batch adds and removes",
            g -> g.addNode("c", "10.0.0.13").nodes.remove("a"),
            SET + "add c; remove a"),
        row(
            "a new node port replaces each member",
            g -> g.service.tcp().port(Protocol.TCP, 80, 31_000),
            SET + "add a, b; remove a, b"),
        row(
            "without a node port the pool is empty",
            g -> g.service.tcp().port(Protocol.TCP, 80, 0),
            SET + "remove a, b"),
        row(
            "a Node with no address of the family is left out",
            g -> g.addNode("c", "fd00::13"),
            SETTLED),
        row(
            "an operator's weight is no difference",
            g -> g.port80.members.getFirst().set("weight", 0),
            SETTLED),
        row(
            "a selector that matches no Node leaves the pool as it is",
            g -> g.annotate("node-selector", "edge"),
            "error LoadBalancerWouldEmptyPool",
            "warning LoadBalancerWithoutMembers"),
        row(
            "with no Node eligible, members stay while their Nodes exist",
            g -> {
              g.addNode("c", "10.0.0.13").nodes.values().forEach(node -> node.excluded(true));
              g.nodes.remove("b");
            },
            SET + "remove b",
            "warning UnAvailableLoadBalancer"),
        row(
            "a member is not moved to another subnet",
            g -> g.addNode("a", "10.0.0.11", "10.1.0.11").annotate("member-subnet-id", "storage"),
            "warning LoadBalancerMembersLeft",
            SETTLED),
        row(
            "a serial provider adds before it removes",
            g ->
                g.configure("provider-requires-serial-api-calls=true")
                    .addNode("c", "10.0.0.13")
                    .nodes
                    .remove("a"),
            "add member member_c_10.0.0.13_30080 (10.0.0.13 port 30080) to TCP 80",
            "remove member a from TCP 80"));
  }

  static Stream<Arguments> members() {
    return Stream.of(
        row(
            "a batch sends an operator's fields back",
            g -> {
              g.nodes.remove("b");
              g.port80.members.getFirst().set("weight", 7).set("adminStateUp", false);
            },
            "a 10.0.0.11 7 false"),
        row(
            "but not to another Node at the same address",
            g -> {
              g.nodes.clear();
              g.addNode("z", "10.0.0.11").port80.members.getFirst().set("weight", 7);
            },
            "z 10.0.0.11 1 true"),
        row(
            "a Node's address on the member subnet is chosen",
            g -> {
              g.nodes.clear();
              g.addNode("c", "10.1.0.13", "10.0.0.13");
            },
            "c 10.0.0.13 1 true"));
  }

  @ParameterizedTest
  @MethodSource
  void members(Given given, List<String> expected) {
    var set = (OctaviaAction.SetMembers) given.plan().steps().getFirst().action();

    assertThat(set.members())
        .map(
            sent ->
                Stream.of("name", "address", "weight", "admin_state_up")
                    .map(field -> sent.get(field).toString())
                    .collect(joining(" ")))
        .isEqualTo(expected);
  }
}
