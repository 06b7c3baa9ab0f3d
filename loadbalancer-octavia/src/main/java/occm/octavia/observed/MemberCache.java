package occm.octavia.observed;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Reference;

/**
 * Pools' members, for snapshots. Octavia lists them only pool by pool, but the list of pools has
 * their IDs, which show any that came or went. An edit in place shows when the pool's turn comes.
 */
public final class MemberCache {
  private static final int TURNS = 10;
  private static final int LEAST_PER_TURN = 2;

  private final Octavia octavia;
  // Oldest reading first.
  private final Map<String, List<Member>> byPool =
      Collections.synchronizedMap(new LinkedHashMap<>());

  public MemberCache(Octavia octavia) {
    this.octavia = octavia;
  }

  /** Takes a fresh reading, which is as good as its own. */
  public void remember(ObservedPool pool) {
    store(pool.pool().id(), pool.members());
  }

  List<Member> of(Pool pool) {
    var known = byPool.getOrDefault(pool.id(), List.of());
    if (known.stream()
        .map(Member::id)
        .collect(toSet())
        .equals(pool.members().stream().map(Reference::id).collect(toSet()))) {
      return known;
    }
    var fresh = octavia.members(pool.id());
    store(pool.id(), fresh);
    return fresh;
  }

  /** Forgets the pools that have gone, and those that were read longest ago. */
  void rotate(List<Pool> existing) {
    var ids = existing.stream().map(Pool::id).collect(toSet());
    synchronized (byPool) {
      byPool.keySet().retainAll(ids);
      byPool.keySet().stream()
          .limit(Math.max(LEAST_PER_TURN, Math.ceilDiv(byPool.size(), TURNS)))
          .toList()
          .forEach(byPool::remove);
    }
  }

  private void store(String poolId, List<Member> members) {
    byPool.remove(poolId);
    byPool.put(poolId, members);
  }
}
