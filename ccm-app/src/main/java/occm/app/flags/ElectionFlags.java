package occm.app.flags;

import static occm.app.flags.FlagTypes.PERIOD;
import static occm.app.flags.FlagTypes.oneOf;
import static occm.core.settings.ValueType.FLAG_BOOLEAN;
import static occm.core.settings.ValueType.TEXT;

import java.time.Duration;

/** The flags on leader election. */
public final class ElectionFlags {
  public static final Flag<Boolean> LEADER_ELECT =
      new Flag<>(
          "leader-elect",
          FLAG_BOOLEAN,
          "true",
          "Acts only while it holds the Lease. Turn it off only if a second copy can never run.");
  public static final Flag<Duration> LEASE_DURATION =
      new Flag<>(
          "leader-elect-lease-duration",
          PERIOD,
          "15s",
          "How long a standby waits for a leader that has stopped renewing.");
  public static final Flag<Duration> RENEW_DEADLINE =
      new Flag<>(
          "leader-elect-renew-deadline",
          PERIOD,
          "10s",
          "A leader that could not renew for this long exits. Must be below the lease duration, and above 1.2 retry periods.");
  public static final Flag<Duration> RETRY_PERIOD =
      new Flag<>(
          "leader-elect-retry-period",
          PERIOD,
          "2s",
          "How often the leader renews. A standby reads the Lease twice as often.");
  public static final Flag<String> RESOURCE_NAME =
      new Flag<>(
          "leader-elect-resource-name", TEXT, "cloud-controller-manager", "The Lease's name.");
  public static final Flag<String> RESOURCE_NAMESPACE =
      new Flag<>("leader-elect-resource-namespace", TEXT, "kube-system", "The Lease's namespace.");
  public static final Flag<String> RESOURCE_LOCK =
      new Flag<>("leader-elect-resource-lock", oneOf("leases"), "leases", "Only `leases`.");
  public static final Flag<Boolean> ENABLE_LEADER_MIGRATION =
      new Flag<>(
          "enable-leader-migration",
          FLAG_BOOLEAN,
          "false",
          "The `service`, `route` and `cloud-node-lifecycle` controllers also need the Lease `cloud-provider-extraction-migration`, which they share with kube-controller-manager.");
  public static final Flag<String> LEADER_MIGRATION_CONFIG =
      new Flag<>(
          "leader-migration-config",
          TEXT,
          "",
          "The path of a LeaderMigrationConfiguration that names another Lease or other controllers.");

  static final FlagGroup GROUP =
      FlagGroup.of(
          "Leader election",
          LEADER_ELECT,
          LEASE_DURATION,
          RENEW_DEADLINE,
          RETRY_PERIOD,
          RESOURCE_NAME,
          RESOURCE_NAMESPACE,
          RESOURCE_LOCK,
          ENABLE_LEADER_MIGRATION,
          LEADER_MIGRATION_CONFIG);

  private ElectionFlags() {}
}
