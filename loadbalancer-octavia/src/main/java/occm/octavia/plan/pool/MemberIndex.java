package occm.octavia.plan.pool;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.model.Addresses;
import occm.octavia.model.stored.Names;
import occm.octavia.plan.placement.MemberTarget;
import occm.openstack.octavia.Member;

/** Finds the existing member that a wanted member continues. */
final class MemberIndex {
  static final MemberIndex NONE = new MemberIndex(List.of());

  private final Map<String, Member> lastByAddress;
  // Few members share an address, so a large pool is indexed only once.
  private final Map<MemberTarget, Member> earlier = new HashMap<>();

  /** Of several members with one address and port, the last counts. */
  MemberIndex(List<Member> members) {
    lastByAddress = HashMap.newHashMap(members.size());
    for (var member : members) {
      var other = lastByAddress.put(Addresses.canonical(member.address()), member);
      if (other != null) {
        earlier.put(MemberTarget.of(other), other);
      }
    }
  }

  Optional<Member> lastAt(String address) {
    return Optional.ofNullable(lastByAddress.get(address));
  }

  /** Or else on another port: a Node keeps the operator's edits when the node port changes. */
  Optional<Member> at(MemberTarget target) {
    var last = lastByAddress.get(target.address());
    return Optional.ofNullable(
        last == null || last.protocolPort() == target.port()
            ? last
            : earlier.getOrDefault(target.anywhere(), last));
  }

  /** Empty if the member at the target was another Node's or pod's. */
  Optional<Member> of(String name, MemberTarget target) {
    var found = at(target);
    return found.isPresent() && Names.isMemberOf(found.get().name(), name)
        ? found
        : Optional.empty();
  }
}
