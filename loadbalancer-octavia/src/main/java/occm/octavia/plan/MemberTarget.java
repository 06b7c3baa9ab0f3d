package occm.octavia.plan;

import occm.octavia.model.PoolSpec;

/**
 * Where a member takes traffic.
 *
 * @param node the Node that it is, or runs on; empty for a pod whose Node is not known
 */
record MemberTarget(String node, String address, int port) {
  static MemberTarget of(PoolSpec.Pod pod) {
    return new MemberTarget(pod.node(), pod.address(), pod.port());
  }
}
