package occm.app.lifecycle;

import java.util.Optional;
import occm.core.model.ClusterView;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what memory limit the cluster needs while there is still heap to say it with. */
final class MemoryWarning {
  private static final Logger LOG = LoggerFactory.getLogger(MemoryWarning.class);

  private Optional<ClusterView> cluster = Optional.empty();
  private long advised;

  synchronized void listed(ClusterView listed) {
    cluster = Optional.of(listed);
    collected(0);
  }

  synchronized void collected(long live) {
    long heap = Runtime.getRuntime().maxMemory();
    var need = cluster.map(view -> MemoryNeed.of(view, live)).orElse(new MemoryNeed(0, 0, live));
    long limit = need.limitInsteadOf(heap).orElse(0);
    if (limit > advised) {
      advised = limit;
      LOG.warn(
          "The heap of {} MiB is too small for this cluster, and the controller exits if it runs out. Set the container's memory limit to at least {}Mi, or -Xmx to half of that.",
          heap >> 20,
          limit);
    }
  }
}
