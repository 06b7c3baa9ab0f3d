package occm.app.lifecycle;

import static occm.app.flags.ElectionFlags.ENABLE_LEADER_MIGRATION;
import static occm.app.flags.ElectionFlags.LEADER_ELECT;
import static occm.app.flags.ElectionFlags.LEADER_MIGRATION_CONFIG;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.wiring.Controller;
import occm.openstack.config.TextFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * A second Lease, shared with kube-controller-manager while controllers move from it to us.
 *
 * @param migrated the controllers that run only under that Lease
 * @param elsewhere those that are left to the other component
 */
record LeaderMigration(String leaseName, Set<Controller> migrated, Set<Controller> elsewhere) {
  private static final LeaderMigration DEFAULT =
      new LeaderMigration(
          "cloud-provider-extraction-migration",
          Set.of(Controller.SERVICE, Controller.ROUTE, Controller.CLOUD_NODE_LIFECYCLE),
          Set.of());
  private static final Map<String, Controller> OLD_NAMES =
      Map.of("service-controller", Controller.SERVICE, "route-controller", Controller.ROUTE);

  static Optional<LeaderMigration> from(FlagValues flags) {
    if (!flags.get(ENABLE_LEADER_MIGRATION) || !flags.get(LEADER_ELECT)) {
      return Optional.empty();
    }
    var file = flags.get(LEADER_MIGRATION_CONFIG);
    return Optional.of(
        file.isEmpty()
            ? DEFAULT
            : parse(file, TextFile.read(Path.of(file), LEADER_MIGRATION_CONFIG.toString()).text()));
  }

  private static LeaderMigration parse(String file, String yaml) {
    JsonNode root;
    try {
      root = YAMLMapper.shared().readTree(yaml);
    } catch (JacksonException malformed) {
      throw invalid(file, "is not YAML");
    }
    var leaseName = root.path("leaderName").asString("");
    var leaders = root.path("controllerLeaders");
    if (!root.path("kind").asString("").equals("LeaderMigrationConfiguration")) {
      throw invalid(file, "is of another kind");
    }
    if (leaseName.isEmpty() || !leaders.isArray() || leaders.isEmpty()) {
      throw invalid(file, "lacks leaderName or controllerLeaders");
    }
    var migrated = EnumSet.noneOf(Controller.class);
    var elsewhere = EnumSet.noneOf(Controller.class);
    for (var leader : leaders) {
      var name = leader.path("name").asString("");
      var component = leader.path("component").asString("");
      if (name.isEmpty() || component.isEmpty()) {
        throw invalid(file, "has a controller without its name or component");
      }
      boolean ours = component.equals("*") || component.equals("cloud-controller-manager");
      // Other names, such as nodeipam, are controllers that only kube-controller-manager has.
      Controller.named(name)
          .or(() -> Optional.ofNullable(OLD_NAMES.get(name)))
          .ifPresent((ours ? migrated : elsewhere)::add);
    }
    return new LeaderMigration(leaseName, migrated, elsewhere);
  }

  private static FlagException invalid(String file, String fault) {
    return new FlagException(
        "The file %s %s.".formatted(file, fault),
        "Give %s a LeaderMigrationConfiguration with a leaderName, and controllerLeaders of name and component."
            .formatted(LEADER_MIGRATION_CONFIG));
  }
}
