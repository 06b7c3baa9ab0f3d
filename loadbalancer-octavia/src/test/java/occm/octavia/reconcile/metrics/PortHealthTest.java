package occm.octavia.reconcile.metrics;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import occm.octavia.rig.Resource;
import occm.openstack.octavia.Monitor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PortHealthTest {

  static Stream<Arguments> rows() {
    return Stream.of(
        row("members without a monitor are up", _ -> {}, "serves 2/0"),
        row("one member fails", g -> probed(g, "DEGRADED", 1), "serves 1/1"),
        row("all fail", g -> probed(g, "ERROR", 2), "down 0/2"),
        row(
            "the only pool is down, though its members were read before",
            g -> probed(g, "ERROR", 0),
            "down 0/2"),
        row(
            "it has recovered, though its members were read before",
            g -> probed(g, "ONLINE", 2),
            "serves 2/0"),
        row("another Service's pool is down", g -> probed(g.withGuest(), "ERROR", 0), "serves 2/0"),
        row(
            "its listener is down beside another Service's",
            g -> {
              probed(g.withGuest(), "DEGRADED", 0);
              g.port80.listener.set("operatingStatus", "ERROR");
            },
            "down 0/2"),
        row(
            "the verdict of a monitor that has gone does not count",
            g -> {
              probed(g, "ERROR", 2);
              g.port80.monitor = null;
            },
            "serves 2/0"),
        row("a disabled load balancer", g -> g.lb.root.set("adminStateUp", false), "down 2/0"),
        row("a disabled pool", g -> g.port80.pool.set("adminStateUp", false), "down 2/0"),
        row("the floating IP has gone", Given::withoutFloatingIp, "down 2/0"),
        row("an address that is about to be published", g -> g.published(""), "serves 2/0"),
        row("nothing is known during an update", g -> g.status("PENDING_UPDATE"), "unknown"),
        row("one that is being deleted", g -> g.status("PENDING_DELETE"), "down 2/0"),
        row("a new Service", Given::asNew, "down 0/0"),
        row("a Service that is being deleted has no port", Given::deleting));
  }

  private static void probed(Given given, String status, int failing) {
    given.port80.monitor = new Resource<>(Monitor.class, "monitor").set("type", "TCP");
    given.lb.root.set("operatingStatus", status);
    given.port80.members.stream()
        .limit(failing)
        .forEach(member -> member.set("operatingStatus", "ERROR"));
  }

  /** Each port as whether it serves, and its members that are up and down. */
  @ParameterizedTest
  @MethodSource
  void rows(Given given, List<String> expected) {
    assertThat(
            PortHealth.of(given.plan())
                .map(
                    ports ->
                        ports.stream()
                            .map(
                                port ->
                                    "%s %d/%d"
                                        .formatted(
                                            port.serves() ? "serves" : "down",
                                            port.up(),
                                            port.down()))
                            .toList())
                .orElse(List.of("unknown")))
        .isEqualTo(expected);
  }
}
