package occm.octavia.reconcile;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.CloudReads;
import occm.octavia.cloud.MemberCache;
import occm.octavia.cloud.PartialSnapshot;
import occm.octavia.cloud.Snapshot;
import occm.octavia.model.Request;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Reference;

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
  private final MemberCache members;
  private final LoadBalancerVersions versions;
  private final Timekeeper time;
  private final Consumer<Snapshot> onSnapshot;
  private final AtomicInteger round = new AtomicInteger();
  private Set<Snapshot.Part> tooLarge = Set.of();
  private volatile Optional<Map<String, String>> lastListed = Optional.empty();
  private int takenInRound = -1;
  private Duration takenAt = Duration.ZERO;
  private Supplier<Optional<CloudReads>> outcome = Optional::empty;

  DriftChecks(
      Cloud cloud,
      MemberCache members,
      LoadBalancerVersions versions,
      Timekeeper time,
      Consumer<Snapshot> onSnapshot) {
    this.onSnapshot = onSnapshot;
    this.cloud = cloud;
    this.members = members;
    this.versions = versions;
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
  synchronized Optional<CloudReads> snapshot(Request first) {
    if (takenInRound != round.get()) {
      takenInRound = round.get();
      try {
        var snapshot = take(first);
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

  /** By ID, the name of each of the project's load balancers, if they could all be listed. */
  Optional<Map<String, String>> lastListed() {
    return lastListed;
  }

  private PartialSnapshot take(Request first) {
    int most = LEAST_LISTED + LISTED_PER_SERVICE * first.cluster().owners().size();
    var known = takenInRound % CHECKS_UNTIL_RETRY == 0 ? Set.<Snapshot.Part>of() : tooLarge;
    var snapshot =
        PartialSnapshot.take(cloud, members::of, most, known, first.names().clusterTag());
    tooLarge = snapshot.tooLarge();
    lastListed =
        tooLarge.contains(Snapshot.Part.OCTAVIA)
            ? Optional.empty()
            : Optional.of(
                snapshot.listed().loadBalancers().stream()
                    .collect(toMap(LoadBalancer::id, LoadBalancer::name, (same, _) -> same)));
    members.rotate(snapshot.listed().pools());
    var edited =
        snapshot.listed().loadBalancers().stream()
            .filter(versions::wasChangedByOthers)
            .map(root -> new Reference(root.id()))
            .collect(toSet());
    snapshot.listed().pools().stream()
        .filter(pool -> !Collections.disjoint(pool.loadbalancers(), edited))
        .forEach(pool -> members.forget(pool.id()));
    if (tooLarge.isEmpty()) {
      onSnapshot.accept(snapshot.listed());
    }
    return snapshot;
  }
}
