package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.model.Addresses;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.Names;
import occm.openstack.octavia.Member;
import org.jspecify.annotations.Nullable;

/**
 * A member as it is sent.
 *
 * @param previous the same Node's existing member, whose weight and like fields are an operator's
 *     to set
 */
record MemberSpec(
    String name,
    String address,
    int port,
    String subnetId,
    int monitorPort,
    Optional<Member> previous) {
  /** The members that a pool should have. */
  static List<MemberSpec> all(
      PlanInput input,
      Placement placement,
      ListenerSpec listener,
      int monitorPort,
      List<Member> existing) {
    int port = listener.pool().memberPort();
    var byAddress = new HashMap<String, Member>();
    existing.forEach(member -> byAddress.put(Addresses.canonical(member.address()), member));
    var members = new ArrayList<MemberSpec>();
    for (var entry : placement.membersOf(listener, input)) {
      var node = entry.node().name();
      var name = input.settings().serial() ? Names.serialMember(node, entry.address(), port) : node;
      var previous =
          Optional.ofNullable(byAddress.get(entry.address()))
              .filter(member -> Names.isMemberOf(member.name(), node));
      members.add(
          new MemberSpec(name, entry.address(), port, entry.subnetId(), monitorPort, previous));
    }
    return members;
  }

  /** Octavia's batch update resets what it omits, so a drained Node would get traffic again. */
  Map<String, @Nullable Object> body() {
    var table =
        new FieldTable<Member>()
            .fixed("name", name)
            .fixed("address", address)
            .fixed("protocol_port", port)
            .fixed("subnet_id", subnetId)
            .fixed("monitor_address", previous.map(Member::monitorAddress).orElse(""))
            .fixed("weight", previous.map(Member::weight).orElse(1))
            .fixed("admin_state_up", previous.map(Member::adminStateUp).orElse(true));
    // Octavia 2.0 refuses this field, even as false.
    if (previous.filter(Member::backup).isPresent()) {
      table.fixed("backup", true);
    }
    table.body().putAll(monitorPortField());
    return table.body();
  }

  /** Only a null clears it. */
  Map<String, @Nullable Object> monitorPortField() {
    return Collections.<String, @Nullable Object>singletonMap(
        "monitor_port", monitorPort == 0 ? null : monitorPort);
  }

  @Override
  public String toString() {
    return "%s (%s port %d)".formatted(name, address, port);
  }
}
