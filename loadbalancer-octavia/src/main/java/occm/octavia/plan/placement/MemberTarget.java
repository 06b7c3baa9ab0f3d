package occm.octavia.plan.placement;

import occm.octavia.model.spec.PoolSpec;

/**
 * Where a member takes traffic.
 *
 * @param node the member's Node; empty for a pod whose Node is not known
 */
public record MemberTarget(String node, String address, int port) {
  public static MemberTarget of(PoolSpec.Pod pod) {
    return new MemberTarget(pod.node(), pod.address(), pod.port());
  }
}
