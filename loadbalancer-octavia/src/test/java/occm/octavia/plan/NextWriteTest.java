package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NextWriteTest {
  private static final String ALL = "every pool";

  private static Given twoPorts(Given given) {
    given.service.tcp(80, 443);
    given.lb.addPort(443, "web");
    return given;
  }

  private static Given edited(Given given) {
    return twoPorts(given).annotate("connection-limit.443", "9");
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row("an edit of a listener needs its pool", NextWriteTest::edited, "pool-443"),
        row("a new listener needs none", given -> given.service.tcp(80, 443)),
        row(
            "a new monitor",
            given -> twoPorts(given).annotate("enable-health-monitor.443", "true"),
            "pool-443"),
        row(
            "the removal of a monitor",
            given -> {
              twoPorts(given).port80.addMonitor();
              given.port80.pool.set("healthmonitorId", "monitor");
            },
            "pool-80"),
        row("the removal of a port", given -> given.lb.addPort(443, "web"), "pool-443"),
        row(
            "a pool without a listener may get one",
            given -> edited(given).lb.addPort(22, "web").listens = false,
            "pool-22",
            "pool-443"),
        row("nothing to do", NextWriteTest::twoPorts, ALL),
        row("a change of members", given -> twoPorts(given).addNode("c", "10.0.0.13"), "pool-80"),
        row(
            "the same becomes a Ready Service's basis",
            given -> twoPorts(given).ready().addNode("c", "10.0.0.13"),
            ALL),
        row(
            "a write to Neutron that need not wait",
            given -> edited(given).configure("manage-security-groups=true"),
            ALL),
        row(
            "an error",
            given -> twoPorts(given).annotate("connection-limit", "x").addNode("c", "10.0.0.13"),
            ALL),
        row("ownership that only the status shows", Given::inherited, ALL),
        row("a twin", given -> edited(given).addLoadBalancer("twin", "web", "10.0.0.6"), ALL),
        row(
            "the deletion of the load balancer",
            given -> given.withoutFloatingIp().deleting(),
            ALL));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void decides(Given given, List<String> expected) {
    assertThat(
            NextWrite.of(given.plan())
                .map(next -> List.copyOf(next.poolIds()))
                .orElse(List.of(ALL)))
        .containsExactlyInAnyOrderElementsOf(expected);
  }
}
