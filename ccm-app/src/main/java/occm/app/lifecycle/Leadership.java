package occm.app.lifecycle;

import static occm.app.flags.ElectionFlags.LEADER_ELECT;
import static occm.app.flags.ElectionFlags.LEASE_DURATION;
import static occm.app.flags.ElectionFlags.RENEW_DEADLINE;
import static occm.app.flags.ElectionFlags.RESOURCE_NAME;
import static occm.app.flags.ElectionFlags.RESOURCE_NAMESPACE;
import static occm.app.flags.ElectionFlags.RETRY_PERIOD;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.wiring.HostName;
import occm.app.wiring.KubeAccess;
import occm.core.kube.KubeLeaseLock;
import occm.core.leader.Election;
import occm.core.leader.LeaseTiming;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;

/**
 * The elections that this process takes part in. As the WriteGuard, it refuses writes unless this
 * process leads.
 */
final class Leadership implements WriteGuard {

  private final Optional<Election> main;
  private final Optional<Election> migration;
  private volatile boolean stopping;

  Leadership(
      FlagValues flags,
      Optional<String> migrationLease,
      KubeAccess kube,
      Timekeeper time,
      MeterRegistry registry) {
    if (!flags.get(LEADER_ELECT)) {
      main = Optional.empty();
      migration = Optional.empty();
      return;
    }
    var timing = timing(flags);
    var identity = HostName.read() + "_" + UUID.randomUUID();
    var events = kube.processEvents();
    Function<String, Election> election =
        name -> {
          var client = kube.connection().clientWithTimeout(timing.requestTimeout());
          var lock = new KubeLeaseLock(client, flags.get(RESOURCE_NAMESPACE), name);
          return new Election(lock, identity, timing, events, time, registry);
        };
    main = Optional.of(election.apply(flags.get(RESOURCE_NAME)));
    migration = migrationLease.map(election);
  }

  void winMain(Consumer<Problem> onLoss) throws InterruptedException {
    if (main.isPresent()) {
      main.get().win(onLoss);
    }
  }

  void winMigration(Consumer<Problem> onLoss) throws InterruptedException {
    migration.orElseThrow().win(onLoss);
  }

  /** True for a standby, and for a leader that has renewed in time. */
  boolean isHealthy() {
    return Stream.concat(main.stream(), migration.stream()).noneMatch(Election::wasLost);
  }

  @Override
  public void check() {
    if (stopping) {
      throw new ProblemException(
          Reason.STOPPING, "The process is stopping, so it wrote nothing.", "");
    }
    main.ifPresent(Election::check);
    migration.filter(Election::wasWon).ifPresent(Election::check);
  }

  void refuseWrites() {
    stopping = true;
  }

  /** Releases the Leases. Call it only when all work has stopped. */
  void resign() {
    migration.ifPresent(Election::resign);
    main.ifPresent(Election::resign);
  }

  static LeaseTiming timing(FlagValues flags) {
    for (var part : List.of(RESOURCE_NAME, RESOURCE_NAMESPACE)) {
      if (!flags.get(part).matches("[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?")) {
        throw new FlagException(
            "The flag %s cannot be \"%s\".".formatted(part, flags.get(part)),
            "It must be a Kubernetes name: lower-case letters, digits, dots and dashes.");
      }
    }
    var timing =
        new LeaseTiming(
            flags.get(LEASE_DURATION), flags.get(RENEW_DEADLINE), flags.get(RETRY_PERIOD));
    if (timing.duration().compareTo(timing.renewDeadline()) <= 0) {
      throw new FlagException(
          "%s is not above %s, so two copies could lead at once."
              .formatted(LEASE_DURATION, RENEW_DEADLINE),
          "Raise the first or lower the second.");
    }
    if (timing.renewDeadline().multipliedBy(5).compareTo(timing.retryPeriod().multipliedBy(6))
        <= 0) {
      throw new FlagException(
          "%s is not above 1.2 times %s, so a leader could not renew in time."
              .formatted(RENEW_DEADLINE, RETRY_PERIOD),
          "Raise the first or lower the second.");
    }
    return timing;
  }
}
