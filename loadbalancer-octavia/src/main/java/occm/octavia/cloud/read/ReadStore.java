package occm.octavia.cloud.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import occm.octavia.model.observed.Read;
import occm.octavia.model.step.OctaviaAction;
import occm.openstack.octavia.LoadBalancer;
import org.jspecify.annotations.Nullable;

/**
 * The reads of each load balancer's children, which its Services share. Moments are the ticks of a
 * counter, so that a read and a write are always in order.
 */
public final class ReadStore {
  // Octavia does not stamp every edit of a member, so each drift check reads a tenth of the pools.
  private static final int CHECKS_PER_ROTATION = 10;

  /** Without a value, the tick is that of the write which put the read out of date. */
  record Entry(long at, @Nullable Object value) {}

  /** Every write to a child takes the load balancer through PENDING_UPDATE, and so stamps it. */
  static final class Children {
    private final Map<Read, Entry> entries = new HashMap<>();
    private List<Object> stamp = List.of();
    private long seenAt;
    private boolean settling;
    private boolean ownWrite;
    volatile long changedAt;
    volatile long editedAt;
    volatile long writtenAt;
    volatile long floatingIpWrittenAt;

    synchronized void saw(LoadBalancer root, long at) {
      if (at < seenAt) {
        return;
      }
      boolean sameTags = stamp.isEmpty() || stamp.getFirst().equals(root.tags());
      var latest = List.<Object>of(root.tags(), root.updatedAt(), root.provisioningStatus());
      if (ownWrite ? !sameTags : (root.updatedAt().isEmpty() || !latest.equals(stamp))) {
        changedAt = at;
      }
      stamp = latest;
      seenAt = at;
      settling = root.isPending();
      ownWrite &= settling;
    }

    synchronized void wrote(OctaviaAction.Write write, long at) {
      entries.replaceAll((read, entry) -> read.isChangedBy(write) ? new Entry(at, null) : entry);
      editedAt = write instanceof OctaviaAction.MemberWrite ? editedAt : at;
      stamp = write.target().equals(write.loadBalancer()) ? List.of() : stamp;
      seenAt = at;
      writtenAt = at;
      settling = true;
      ownWrite = true;
    }

    /** A read that is not here yet may have been changed by any write so far. */
    synchronized Entry get(Read read) {
      return entries.computeIfAbsent(read, _ -> new Entry(Math.max(editedAt, changedAt), null));
    }

    /** What is read during a write shows neither the old state nor the new one. */
    synchronized void put(Read read, Entry entry) {
      if (!settling && entry.at() >= get(read).at()) {
        entries.put(read, entry);
      }
    }

    synchronized void keepOnly(Set<String> ids) {
      entries.keySet().removeIf(read -> !ids.contains(read.id()));
    }

    private synchronized Map<Read, Entry> copy() {
      return Map.copyOf(entries);
    }
  }

  private final AtomicLong ticks = new AtomicLong();
  private final Map<String, Children> byLoadBalancer = new ConcurrentHashMap<>();
  private volatile long checkBegan;

  public long tick() {
    return ticks.incrementAndGet();
  }

  /** Ends every read but those of members, of which only the oldest end. */
  public void beginDriftCheck() {
    long last = checkBegan;
    checkBegan = tick();
    byLoadBalancer.values().removeIf(children -> children.seenAt < last);
    var members = new TreeMap<Long, Runnable>();
    for (var children : byLoadBalancer.values()) {
      for (var one : children.copy().entrySet()) {
        if (one.getValue().value() instanceof PackedMembers) {
          var ended = new Entry(checkBegan, null);
          members.put(one.getValue().at(), () -> children.put(one.getKey(), ended));
        }
      }
    }
    members.values().stream()
        .limit(Math.ceilDiv(members.size(), CHECKS_PER_ROTATION))
        .forEach(Runnable::run);
  }

  long checkBegan() {
    return checkBegan;
  }

  Children of(String loadBalancerId) {
    return byLoadBalancer.computeIfAbsent(loadBalancerId, _ -> new Children());
  }

  void forget(Set<String> loadBalancerIds) {
    byLoadBalancer.keySet().removeAll(loadBalancerIds);
  }
}
