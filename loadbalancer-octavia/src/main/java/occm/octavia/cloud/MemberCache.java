package occm.octavia.cloud;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Interner;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occm.octavia.model.ObservedPool;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.MemberChecksum;
import occm.openstack.octavia.Octavia;
import occm.openstack.octavia.Pool;

/**
 * Pools' members, for drift checks. Octavia lists them only pool by pool, but the list of pools
 * shows any that came or went. An edit shows in the load balancer's time stamp. A tenth of the
 * pools are read in each check all the same, for what Octavia does not stamp.
 *
 * <p>A remembered member has no ID, since only a write to it alone needs one.
 */
public final class MemberCache {
  private static final int TURNS = 10;

  /** Pools differ in little but their ports, so each Node is kept once for all of them. */
  private static final class Entry {
    final MemberChecksum checksum;
    private final List<Member> nodes;
    private final int[] ports;
    private final int[] monitorPorts;

    Entry(List<Member> members, Interner<Member> shared) {
      checksum = MemberChecksum.ofMembers(members);
      nodes = members.stream().map(member -> shared.intern(member.as("", 0, 0))).toList();
      ports = members.stream().mapToInt(Member::protocolPort).toArray();
      monitorPorts = members.stream().mapToInt(Member::monitorPort).toArray();
    }

    List<Member> members() {
      return IntStream.range(0, nodes.size())
          .mapToObj(i -> nodes.get(i).as("", ports[i], monitorPorts[i]))
          .toList();
    }
  }

  private final Octavia octavia;
  private final Interner<Member> shared = Interner.newWeakInterner();
  // Oldest first.
  private final Map<String, Entry> byPool = Collections.synchronizedMap(new LinkedHashMap<>());

  public MemberCache(Octavia octavia) {
    this.octavia = octavia;
  }

  /** Takes members that a reconcile has just read. */
  public void remember(ObservedPool pool) {
    if (pool.members().size() == pool.pool().members().size()) {
      store(pool.pool().id(), pool.members());
    }
  }

  public void forget(String poolId) {
    byPool.remove(poolId);
  }

  public Optional<List<Member>> remembered(String poolId) {
    return Optional.ofNullable(byPool.get(poolId)).map(Entry::members);
  }

  public List<Member> read(String poolId) {
    var fresh = octavia.members(poolId);
    store(poolId, fresh);
    return fresh;
  }

  public List<Member> of(Pool pool) {
    var known = byPool.get(pool.id());
    if (known != null && known.checksum.equals(pool.members())) {
      return known.members();
    }
    var fresh = octavia.members(pool);
    store(pool.id(), fresh);
    return fresh;
  }

  /** Forgets the pools that have gone, and those that were read longest ago. */
  public void rotate(List<Pool> existing) {
    var ids = existing.stream().map(Pool::id).collect(toSet());
    synchronized (byPool) {
      byPool.keySet().retainAll(ids);
      byPool.keySet().stream()
          .limit(Math.ceilDiv(byPool.size(), TURNS))
          .toList()
          .forEach(byPool::remove);
    }
  }

  private void store(String poolId, List<Member> members) {
    var entry = new Entry(members, shared);
    byPool.remove(poolId);
    byPool.put(poolId, entry);
  }
}
