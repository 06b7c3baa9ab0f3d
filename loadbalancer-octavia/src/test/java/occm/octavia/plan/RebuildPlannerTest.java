package occm.octavia.plan;

import static occm.octavia.rig.Given.row;

import java.util.Map;
import java.util.stream.Stream;
import occm.octavia.plan.draft.History;
import occm.octavia.rig.Given;
import occm.octavia.rig.LoadBalancerDraft;
import org.junit.jupiter.params.provider.Arguments;

class RebuildPlannerTest extends PlanTable {
  private static final String MOVE = "move floating IP 203.0.113.3 to the new load balancer";
  private static final String DELETE_OLD = "delete load balancer lb";
  private static final String DELETE_NEW = "delete load balancer new";

  /** The Service asks for a rebuild, whose successor is complete. */
  private static LoadBalancerDraft successor(Given given) {
    given.annotate("recreate", "lb").lb.root.set("createdAt", "1");
    var successor = given.addLoadBalancer("new", "web", "10.0.0.6");
    successor.root.set("createdAt", "2");
    successor.addPort(80, "web");
    return successor;
  }

  private static History justNow() {
    return Given.history(false, true, false, Map.of());
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "the successor comes first",
            g -> g.annotate("recreate", "lb"),
            CREATE,
            MOVE,
            DELETE_OLD),
        row(
            "also beside one in ERROR",
            g -> g.status("ERROR").annotate("recreate", "lb"),
            CREATE,
            MOVE,
            DELETE_OLD),
        row(
            "the old one keeps its protocol",
            g -> g.annotate("recreate", "lb").annotate("x-forwarded-for", "true"),
            CREATE.replace("TCP", "HTTP"),
            MOVE,
            DELETE_OLD),
        row(
            "and follows the Nodes while the successor boots",
            g ->
                successor(g.addNode("c", "10.0.0.13"))
                    .root
                    .set("provisioningStatus", "PENDING_CREATE"),
            "set members of TCP 80: add c",
            "wait for new"),
        row("a complete successor gets the floating IP", RebuildPlannerTest::successor, MOVE),
        row(
            "but not before its monitor has probed",
            g -> {
              successor(g.history(justNow()).annotate("enable-health-monitor", "true"))
                  .ports
                  .getFirst()
                  .addMonitor();
              g.port80.addMonitor();
            },
            "Waiting for the monitors of load balancer new to probe."),
        row(
            "nor if its members all fail",
            g -> successor(g).ports.getFirst().listener.set("operatingStatus", "ERROR"),
            "error MemberUnhealthy"),
        row(
            "unless they fail on the old one too",
            g -> {
              successor(g).ports.getFirst().listener.set("operatingStatus", "ERROR");
              g.port80.listener.set("operatingStatus", "ERROR");
            },
            MOVE),
        row(
            "a successor in ERROR is deleted",
            g -> successor(g).root.set("provisioningStatus", "ERROR"),
            DELETE_NEW,
            "error LoadBalancerInError"),
        row(
            "so is one that a second edit has outdated",
            g -> successor(g.annotate("flavor-id", "larger")),
            DELETE_NEW),
        row(
            "and one that nobody asks for any more",
            g -> {
              successor(g);
              g.service.without("recreate");
            },
            DELETE_NEW),
        row(
            "after the move the old one stays for a moment",
            g -> {
              successor(g.history(justNow()));
              g.floatingIp.set("portId", "vip-of-new");
            },
            "Waiting for the floating IP to leave load balancer lb."),
        row(
            "and is then deleted",
            g -> {
              successor(g);
              g.floatingIp.set("portId", "vip-of-new");
            },
            DELETE_OLD),
        row(
            "an invalid setting stops the rebuild, and not the members",
            g -> successor(g.addNode("c", "10.0.0.13").annotate("class", "typo")),
            "set members of TCP 80: add c",
            INVALID));
  }
}
