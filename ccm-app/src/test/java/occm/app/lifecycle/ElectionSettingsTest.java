package occm.app.lifecycle;

import static occm.app.wiring.Controller.CLOUD_NODE_LIFECYCLE;
import static occm.app.wiring.Controller.ROUTE;
import static occm.app.wiring.Controller.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElectionSettingsTest {
  @TempDir Path folder;

  private Optional<LeaderMigration> migration(String yaml) throws IOException {
    var file = Files.writeString(folder.resolve("migration.yaml"), yaml);
    return LeaderMigration.from(
        FlagValues.parse(
            List.of("--enable-leader-migration", "--leader-migration-config=" + file)));
  }

  @ParameterizedTest
  @CsvSource({
    "--leader-elect-lease-duration=10s, two copies could lead",
    "--leader-elect-renew-deadline=2400ms, could not renew in time",
    "--leader-elect-resource-name=a/b, a Kubernetes name",
    "--leader-elect-resource-namespace=, a Kubernetes name"
  })
  void anElectionThatCannotWorkIsRefused(String flag, String message) {
    assertThatThrownBy(() -> Leadership.timing(FlagValues.parse(List.of(flag))))
        .hasMessageContaining(message);
  }

  @Test
  void aMigrationKnowsOldAndNewNames() throws IOException {
    var migration =
        migration(
            """
            kind: LeaderMigrationConfiguration
            apiVersion: controllermanager.config.k8s.io/v1
            leaderName: moving
            controllerLeaders:
              - {name: route, component: "*"}
              - {name: service-controller, component: cloud-controller-manager}
              - {name: cloud-node-lifecycle-controller, component: kube-controller-manager}
              - {name: nodeipam, component: "*"}
            """);

    assertThat(migration)
        .contains(
            new LeaderMigration("moving", Set.of(ROUTE, SERVICE), Set.of(CLOUD_NODE_LIFECYCLE)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{kind: [ | is not YAML",
        "kind: Pod | is of another kind",
        "kind: LeaderMigrationConfiguration | lacks leaderName",
        "{kind: LeaderMigrationConfiguration, leaderName: a, controllerLeaders: [{name: route}]} | without its name or component"
      })
  void aBrokenMigrationFileIsExplained(String yaml, String message) {
    assertThatThrownBy(() -> migration(yaml))
        .isInstanceOf(FlagException.class)
        .hasMessageContaining(message);
  }
}
