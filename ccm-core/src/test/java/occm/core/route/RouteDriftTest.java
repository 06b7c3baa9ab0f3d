package occm.core.route;

import static occm.core.route.MemoryRouter.route;
import static org.assertj.core.api.Assertions.assertThat;

import occm.core.safety.Mode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouteDriftTest {
  private final RoutedCluster world = new RoutedCluster();
  private final MemoryRouter router = world.router;

  @BeforeEach
  void oneRoutedNode() {
    world.join(1);
    world.runSeconds(2);
    router.writes = 0;
  }

  private void byHand(String edit) {
    switch (edit) {
      case "route lost" -> router.table.clear();
      case "pair lost" -> router.pairsAt("10.0.0.1").clear();
      default -> {
        router.table.clear();
        router.table.add(route("10.244.1.0/24>10.0.0.200"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"route lost, 10, 1, 0", "pair lost, 130, 0, 1", "next hop edited, 10, 2, 0"})
  void driftIsRepairedReportedAndCounted(
      String edit, int seconds, int routeRepairs, int pairRepairs) {
    byHand(edit);
    world.runSeconds(seconds);
    assertThat(router.routes()).containsExactly("10.244.1.0/24>10.0.0.1");
    assertThat(router.pairs()).hasSize(1);
    assertThat(world.cluster.eventLines()).containsExactly("Normal DriftRepaired n1");
    assertThat(world.repairs("route")).isEqualTo(routeRepairs);
    assertThat(world.repairs("address_pair")).isEqualTo(pairRepairs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"route lost", "pair lost", "next hop edited"})
  void reportModeOnlyReportsDriftEvenAfterARestart(String edit) {
    world.mode = Mode.REPORT;
    byHand(edit);
    world.runSeconds(300);
    world.restart();
    world.runSeconds(300);
    assertThat(router.writes).isZero();
    assertThat(world.cluster.eventLines()).containsOnly("Warning DriftDetected n1");

    world.mode = Mode.REPAIR;
    world.runSeconds(10);
    assertThat(world.cluster.eventLines()).endsWith("Normal DriftRepaired n1");
  }

  @Test
  void reportModeFollowsEditsInKubernetes() {
    world.mode = Mode.REPORT;
    world.join(2);
    world.join(3);
    world.runSeconds(2);
    world.cluster.deleteNode("n3");
    router.plug("n1", true, "10.0.0.101");
    world.cluster.editNode("n1", node -> node.addresses("I=10.0.0.101"));
    world.runSeconds(2);
    assertThat(router.routes())
        .containsExactly("10.244.1.0/24>10.0.0.101", "10.244.2.0/24>10.0.0.2");
    assertThat(router.pairs())
        .containsExactly("10.244.1.0/24@port-10.0.0.101", "10.244.2.0/24@port-10.0.0.2");
    assertThat(world.cluster.eventLines()).isEmpty();
  }

  @Test
  void pausedModeWritesNothingToTheCloud() {
    world.mode = Mode.PAUSED;
    world.join(2);
    world.cluster.deleteNode("n1");
    world.runSeconds(600);
    assertThat(router.writes).isZero();
    assertThat(world.reasonOf("n2")).isEqualTo("NoRouteCreated");
  }
}
