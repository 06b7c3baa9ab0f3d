package occm.octavia.cloud.read;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStackException;
import occm.openstack.cache.LookupCache;
import occm.openstack.quota.Quota;
import occm.openstack.quota.Quotas;

/**
 * Quotas for the planners. Services that are created together share one count. A quota that the
 * project may not read is taken as no limit.
 */
public final class RecentQuotas {
  private static final String KEY = "octavia";

  private final Quotas quotas;
  private final LookupCache<String, List<Quota>> recent;

  public RecentQuotas(Quotas quotas, Timekeeper time) {
    this.quotas = quotas;
    this.recent = new LookupCache<>(time, Duration.ofSeconds(10));
  }

  public List<Quota> ofOctavia(boolean fresh) {
    return fresh
        ? unlessHidden(quotas::ofOctavia)
        : recent.get(KEY, () -> Optional.of(unlessHidden(quotas::ofOctavia))).orElseThrow();
  }

  public List<Quota> ofNeutron() {
    return unlessHidden(quotas::ofNeutron);
  }

  private static List<Quota> unlessHidden(Supplier<List<Quota>> read) {
    try {
      return read.get();
    } catch (OpenStackException failure) {
      failure.rethrowUnlessHidden();
      return List.of();
    }
  }
}
