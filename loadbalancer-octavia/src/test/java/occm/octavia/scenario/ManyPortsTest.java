package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run of writes reads only the pools that each depends on, and still misses nothing. */
class ManyPortsTest extends LoadBalancerScenario {
  private static final int PORTS = 25;

  private static int[] ports(int count) {
    return IntStream.range(100, 100 + count).toArray();
  }

  @BeforeEach
  void withoutDriftChecks() {
    cluster.configure(
        "create-monitor=true", "manage-security-groups=true", "drift-check-interval=0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"add ports", "remove ports", "edit listeners", "edit monitors"})
  void aWriteCostsAFewCalls(String change) {
    create(aService("web").tcp(ports(change.equals("add ports") ? 1 : PORTS)));
    cloud.calls().clear();
    UnaryOperator<ServiceDraft> edit =
        switch (change) {
          case "add ports" -> web -> web.tcp(ports(PORTS));
          case "remove ports" -> web -> web.tcp(ports(1));
          case "edit listeners" -> web -> web.with("connection-limit", "9");
          default -> web -> web.with("health-monitor-delay", "9");
        };

    kube.edit("web", edit);
    cluster.runSeconds(200);

    assertServes("web");
    assertThat(cloud.calls().count()).isLessThanOrEqualTo(16 * cloud.calls().writes().size());
    assertConverged();
  }

  @Test
  void anEditByHandDuringTheRunIsRepairedAtItsEnd() {
    create(aService("web").tcp(ports(6)));
    kube.edit("web", web -> web.with("health-monitor-delay", "9"));
    cluster.runSeconds(4);
    var done =
        octavia("healthmonitors").stream().filter(one -> text(one, "delay").equals("9")).toList();
    assertThat(done).hasSizeBetween(2, 5);
    time.advance(Duration.ofSeconds(2));

    byHand(
        "PUT", "healthmonitors/" + text(done.getFirst(), "id"), "{'healthmonitor':{'delay':30}}");
    settle();

    assertThat(rows(octavia("healthmonitors"), "delay")).containsOnly("9");
  }

  @Test
  void aRefusedWriteInTheRunHoldsUpNoOther() {
    create(aService("web").tcp(ports(6)));
    var refused = "lbaas/listeners/" + text(octavia("listeners").get(2), "id");
    cloud.faults().always(call -> call.is("PUT", refused), new Fault.Status(403));

    edit("web", web -> web.with("connection-limit", "9"));
    cluster.runSeconds(200);

    assertThat(rows(octavia("listeners"), "connection_limit")).containsOnlyOnce("-1");
    assertThat(failure()).contains("403");
  }
}
