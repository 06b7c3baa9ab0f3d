package occm.octavia.plan.placement;

import occm.octavia.model.Addresses;
import occm.octavia.model.spec.PoolSpec;
import occm.openstack.octavia.Member;

/**
 * Where a member takes traffic.
 *
 * @param node the member's Node; empty for a pod whose Node is not known
 */
public record MemberTarget(String node, String address, int port) {
  public static MemberTarget of(PoolSpec.Pod pod) {
    return new MemberTarget(pod.node(), pod.address(), pod.port());
  }

  /** Without the Node, which a member in Octavia does not show. */
  public static MemberTarget of(Member member) {
    return at(Addresses.canonical(member.address()), member.protocolPort());
  }

  public static MemberTarget at(String address, int port) {
    return new MemberTarget("", address, port);
  }

  public MemberTarget anywhere() {
    return at(address, port);
  }
}
