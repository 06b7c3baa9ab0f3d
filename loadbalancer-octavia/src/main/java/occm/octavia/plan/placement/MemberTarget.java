package occm.octavia.plan.placement;

import occm.octavia.model.Addresses;
import occm.octavia.model.spec.PoolSpec;
import occm.openstack.octavia.Member;
import org.jspecify.annotations.Nullable;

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

  // A plan looks up every member, and the JVM runs a record's own methods slowly without its
  // optimising compiler.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MemberTarget that
        && port == that.port
        && address.equals(that.address)
        && node.equals(that.node);
  }

  @Override
  public int hashCode() {
    return 31 * address.hashCode() + port;
  }
}
