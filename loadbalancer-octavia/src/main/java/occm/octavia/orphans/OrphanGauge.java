package occm.octavia.orphans;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import occm.core.model.ClusterView;
import occm.core.time.Timekeeper;
import occm.octavia.assess.Assessor;
import occm.octavia.observed.Snapshot;

/** Counts orphans in each drift check's snapshot. It reads nothing itself, not even members. */
public final class OrphanGauge {
  private static final int CHECKS_UNTIL_STALE = 3;

  private record Count(List<Orphan> orphans, Duration takenAt) {}

  private final String clusterName;
  private final Assessor assessor;
  private final ClusterView cluster;
  private final Timekeeper time;
  private volatile Optional<Count> last = Optional.empty();

  public OrphanGauge(
      String clusterName,
      Assessor assessor,
      ClusterView cluster,
      Timekeeper time,
      MeterRegistry meters) {
    this.clusterName = clusterName;
    this.assessor = assessor;
    this.cluster = cluster;
    this.time = time;
    for (var kind : EnumSet.complementOf(EnumSet.of(Orphan.Kind.PORT))) {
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
    var standpoint =
        ClusterEvidence.byTagsAlone(clusterName, assessor.clusterId(), cluster.services());
    last =
        Optional.of(new Count(OrphanFinder.find(project, List.of(), standpoint), time.elapsed()));
  }

  /** With no Service to check, or in an outage, there is no snapshot, and so no number. */
  private double count(Orphan.Kind kind, Orphan.Verdict verdict) {
    var lifetime = assessor.settings().driftCheck().multipliedBy(CHECKS_UNTIL_STALE);
    return last.filter(count -> time.elapsed().minus(count.takenAt()).compareTo(lifetime) < 0)
        .map(
            count ->
                (double)
                    count.orphans().stream()
                        .filter(orphan -> orphan.kind() == kind && orphan.verdict() == verdict)
                        .count())
        .orElse(Double.NaN);
  }
}
