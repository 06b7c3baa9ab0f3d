package occm.octavia.reconcile;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.MemberCache;
import occm.octavia.cloud.Snapshot;
import occm.octavia.model.Observed;

/**
 * Counts the drift checks, and gives the Services of each one snapshot to share. Start-up is the
 * first.
 */
final class DriftChecks {
  private static final Duration USABLE_FOR = Duration.ofMinutes(1);

  private final Cloud cloud;
  private final MemberCache members;
  private final Timekeeper time;
  private final Consumer<Snapshot> onSnapshot;
  private final AtomicInteger round = new AtomicInteger();
  private int takenInRound = -1;
  private Duration takenAt = Duration.ZERO;
  private Supplier<Optional<Snapshot>> outcome = Optional::empty;

  DriftChecks(Cloud cloud, Timekeeper time, Consumer<Snapshot> onSnapshot) {
    this.onSnapshot = onSnapshot;
    this.cloud = cloud;
    this.members = new MemberCache(cloud.octavia());
    this.time = time;
  }

  int round() {
    return round.get();
  }

  void begin() {
    cloud.portIndex().invalidate();
    round.incrementAndGet();
  }

  /** Taken when first asked for. A failure is shared too, so that an outage costs one try. */
  synchronized Optional<Snapshot> snapshot() {
    if (takenInRound != round.get()) {
      takenInRound = round.get();
      try {
        var snapshot = Snapshot.take(cloud, members::of);
        members.rotate(snapshot.pools());
        onSnapshot.accept(snapshot);
        outcome = () -> Optional.of(snapshot);
      } catch (ProblemException failure) {
        outcome =
            () -> {
              throw failure;
            };
      }
      takenAt = time.elapsed();
    }
    return time.elapsed().minus(takenAt).compareTo(USABLE_FOR) < 0
        ? outcome.get()
        : Optional.empty();
  }

  void rememberMembers(Observed observed) {
    observed.loadBalancers().forEach(found -> found.pools().forEach(members::remember));
  }
}
