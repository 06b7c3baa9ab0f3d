package occm.openstack.instances;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import occm.core.node.Power;
import occm.openstack.SimulatedCluster;
import occm.openstack.compute.Server;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stop, a migration and a resize of a server mean for its Node. */
class ServerChangesTest {
  @ParameterizedTest
  @CsvSource({
    "SHUTOFF, 4, '', OFF",
    "SHUTOFF, 4, powering-on, OFF_UNCONFIRMED",
    "SHUTOFF, 1, '', OFF_UNCONFIRMED",
    "SHUTOFF, 0, '', OFF_UNCONFIRMED",
    "SOFT_DELETED, 4, '', OFF_UNCONFIRMED",
    "ACTIVE, 1, powering-off, ON",
    "ERROR, 4, '', ON",
    "UNKNOWN, 0, '', ON",
    "PAUSED, 3, '', ON",
    "SUSPENDED, 4, '', ON"
  })
  void aServerIsOffOnlyIfItsHostSaysSoAndNoTaskRuns(
      String status, int power, String task, Power expected) {
    var server =
        new Server(
            "id",
            "n",
            status,
            power,
            task,
            "",
            "",
            Optional.empty(),
            "",
            "",
            Optional.empty(),
            Map.of());

    assertThat(NovaInstances.powerOf(server)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void labelsFollowAMigrationAndAResizeOnlyIfAsked(boolean follow) {
    try (var cluster = new SimulatedCluster()) {
      cluster.followLabels = follow;
      cluster.restart();
      var server = cluster.join("n");
      cluster.settle();
      var before = cluster.kube.node("n").labels();

      cluster.sim.servers().migrate(server.id(), "zone b");
      cluster.sim.servers().resize(server.id(), "large");
      cluster.settle();

      var changed = new HashMap<>(cluster.kube.node("n").labels());
      changed.entrySet().removeAll(before.entrySet());
      if (follow) {
        assertThat(changed)
            .hasSize(5)
            .containsEntry("topology.kubernetes.io/zone", "zone-b")
            .containsEntry("node.kubernetes.io/instance-type", "large")
            .containsKey("topology.openstack.org/host-id");
      } else {
        assertThat(changed).isEmpty();
      }
    }
  }
}
