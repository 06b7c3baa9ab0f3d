package occm.octavia.reconcile;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import occm.octavia.cloud.CloudReads;
import occm.octavia.cloud.MemberCache;
import occm.octavia.model.Observed;
import occm.octavia.model.ObservedPool;
import occm.openstack.octavia.Pool;

/** Reads members and monitors for one plan, and puts off those of the {@link UntouchedPools}. */
final class PoolReader {
  private final CloudReads reads;
  private final MemberCache members;
  private final UntouchedPools untouched;
  private final Set<String> putOff = new HashSet<>();

  PoolReader(CloudReads reads, MemberCache members, UntouchedPools untouched) {
    this.reads = reads;
    this.members = members;
    this.untouched = untouched;
  }

  ObservedPool withChildren(Pool pool) {
    var monitor = untouched.monitors().get(pool);
    if (monitor == null) {
      return read(pool);
    }
    putOff.add(pool.id());
    return new ObservedPool(pool, members.of(pool), monitor);
  }

  boolean hasPutOff(Predicate<String> poolIds) {
    return putOff.stream().anyMatch(poolIds);
  }

  /** Reads those of these pools that were put off. */
  Observed catchUp(Observed observed, Predicate<String> poolIds) {
    return observed.withPools(
        pool ->
            poolIds.test(pool.pool().id()) && putOff.remove(pool.pool().id())
                ? read(pool.pool())
                : pool);
  }

  private ObservedPool read(Pool pool) {
    var found = reads.withChildren(pool);
    members.remember(found);
    return found;
  }
}
