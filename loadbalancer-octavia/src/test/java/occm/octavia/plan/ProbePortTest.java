package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ProbePortTest {
  private static Given asked(Given given) {
    return given.ovn().annotate("enable-health-monitor", "true");
  }

  private static Given monitored(Given given) {
    given.port80.addMonitor();
    return given;
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row("a new load balancer with a monitor needs it", g -> asked(g).asNew(), "needed"),
        row("one without does not", g -> g.ovn().asNew()),
        row("nor does an amphora", g -> g.annotate("enable-health-monitor", "true").asNew()),
        row("a new monitor needs it", ProbePortTest::asked, "needed"),
        row("a monitored member shows it", g -> monitored(asked(g)), "shown"),
        row("but not while it is pending", g -> monitored(asked(g)).status("PENDING_UPDATE")),
        row("nor if the monitor is to go", g -> monitored(g.ovn())),
        row("or the Service", g -> monitored(asked(g)).deleting()),
        row(
            "a monitor's first member needs it",
            g -> monitored(asked(g)).port80.members.clear(),
            "needed"));
  }

  @ParameterizedTest
  @MethodSource
  void rows(Given given, List<String> expected) {
    var plan = given.plan();
    assertThat(
            Stream.concat(
                ProbePort.neededBy(plan, plan.steps()).map(_ -> "needed").stream(),
                ProbePort.shownBy(plan).map(_ -> "shown").stream()))
        .isEqualTo(expected);
  }
}
