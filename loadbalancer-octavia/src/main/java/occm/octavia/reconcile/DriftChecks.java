package occm.octavia.reconcile;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.ReadCache;
import occm.octavia.cloud.read.ReadStore;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.model.spec.Request;

/**
 * Counts the drift checks, and gives the Services of each one snapshot to share. Start-up is the
 * first.
 */
final class DriftChecks {
  private static final Duration USABLE_FOR = Duration.ofMinutes(1);

  // A list is abandoned beyond this length, which leaves room for the cluster's own resources.
  private static final int LEAST_LISTED = 1_000;
  private static final int LISTED_PER_SERVICE = 5;
  private static final int CHECKS_UNTIL_RETRY = 30;

  private final Cloud cloud;
  private final ReadStore store;
  private final Timekeeper time;
  private final Consumer<Snapshot> onSnapshot;
  private final AtomicInteger round = new AtomicInteger();
  private Set<Snapshot.Part> tooLarge = Set.of();

  private int takenInRound = -1;
  private Duration takenAt = Duration.ZERO;
  private Supplier<Optional<ReadCache.Listing>> outcome = Optional::empty;

  DriftChecks(Cloud cloud, ReadStore store, Consumer<Snapshot> onSnapshot) {
    this.onSnapshot = onSnapshot;
    this.cloud = cloud;
    this.store = store;
    this.time = cloud.time();
  }

  int round() {
    return round.get();
  }

  void begin() {
    cloud.portIndex().invalidate();
    cloud.network().invalidate();
    store.beginDriftCheck();
    round.incrementAndGet();
  }

  /** Taken when first asked for. A failure is shared too, so that an outage costs one try. */
  synchronized Optional<ReadCache.Listing> snapshot(Request first) {
    if (takenInRound != round.get()) {
      takenInRound = round.get();
      try {
        long began = store.tick();
        var snapshot = new ReadCache.Listing(take(first), began);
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

  private Snapshot take(Request first) {
    int most = LEAST_LISTED + LISTED_PER_SERVICE * first.cluster().owners().size();
    var known = takenInRound % CHECKS_UNTIL_RETRY == 0 ? Set.<Snapshot.Part>of() : tooLarge;
    var snapshot =
        Snapshot.take(cloud, cloud.octavia()::members, most, known, first.names().clusterTag());
    tooLarge = snapshot.tooLarge();

    if (tooLarge.isEmpty()) {
      onSnapshot.accept(snapshot);
    }
    return snapshot;
  }
}
