package occm.octavia.inspect;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.service.ServiceRequests;

/** Counts orphans in each drift check's snapshot. It reads nothing itself, not even members. */
public final class OrphanGauge {
  private static final int CHECKS_UNTIL_STALE = 3;

  private record Count(List<Orphan> orphans, Duration takenAt) {}

  private final ServiceRequests requests;
  private final Timekeeper time;
  private volatile Optional<Count> last = Optional.empty();

  public OrphanGauge(ServiceRequests requests, Timekeeper time, MeterRegistry meters) {
    this.requests = requests;
    this.time = time;
    for (var kind :
        EnumSet.of(
            Orphan.Kind.SECURITY_GROUP, Orphan.Kind.LOAD_BALANCER, Orphan.Kind.FLOATING_IP)) {
      for (var verdict : List.of(Orphan.Verdict.PROVED, Orphan.Verdict.DOUBTFUL)) {
        Gauge.builder("occm_orphans", () -> count(kind, verdict))
            .description("Resources of this cluster that no Service wants.")
            .tag("resource", kind.name().toLowerCase(Locale.ROOT))
            .tag("verdict", verdict.name().toLowerCase(Locale.ROOT))
            .register(meters);
      }
    }
  }

  public void update(Snapshot project) {
    var evidence =
        ClusterEvidence.byTagsAlone(
            requests.clusterName(), requests.clusterId(), requests.cluster().services());
    last = Optional.of(new Count(OrphanFinder.find(project, List.of(), evidence), time.elapsed()));
  }

  /** With no Service to check, or in an outage, there is no snapshot, and so no number. */
  private double count(Orphan.Kind kind, Orphan.Verdict verdict) {
    var lifetime = requests.settings().driftCheck().multipliedBy(CHECKS_UNTIL_STALE);
    var count = last.filter(one -> time.elapsed().minus(one.takenAt()).compareTo(lifetime) < 0);
    Predicate<Orphan> matches = orphan -> orphan.kind() == kind && orphan.verdict() == verdict;
    return count.isEmpty()
        ? Double.NaN
        : (double) count.get().orphans().stream().filter(matches).count();
  }
}
