package occm.app.lifecycle;

import java.util.OptionalLong;
import occm.core.model.ClusterView;
import occm.core.model.Service;

/**
 * The heap that a cluster needs, in bytes. It is an estimate, from runs with 100 and 1,000 Nodes.
 *
 * @param members the Nodes times the ports of the load balancers
 * @param live what the last full collection left
 */
record MemoryNeed(long nodes, long members, long live) {
  private static final long MIB = 1 << 20;
  private static final long BASE = 16 * MIB;
  private static final long PER_NODE = 48 * 1024;
  private static final long PER_MEMBER = 64;
  private static final long LIMIT_STEP = 16 * MIB;

  static MemoryNeed of(ClusterView cluster, long live) {
    long nodes = cluster.nodes().size();
    long ports =
        cluster.services().stream()
            .filter(Service::isOfTypeLoadBalancer)
            .mapToLong(service -> service.spec().ports().size())
            .sum();
    return new MemoryNeed(nodes, nodes * ports, live);
  }

  /** The limit to set, in MiB, if this heap is too small. The heap is half of the limit. */
  OptionalLong limitInsteadOf(long heap) {
    long estimate = BASE + nodes * PER_NODE + members * PER_MEMBER;
    // A quarter of the heap is for new objects, so a heap that is fuller is about to run out.
    return estimate <= heap && live <= heap / 4 * 3
        ? OptionalLong.empty()
        : OptionalLong.of(
            Math.ceilDiv(2 * Math.max(estimate, 2 * live), LIMIT_STEP) * LIMIT_STEP / MIB);
  }
}
