package occm.octavia.plan.pool;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.octavia.plan.draft.FieldTable;
import occm.octavia.plan.placement.MemberTarget;
import occm.openstack.octavia.Member;
import org.jspecify.annotations.Nullable;

/**
 * A member as it is sent.
 *
 * @param previous the same Node's or pod's existing member, whose other fields are an operator's to
 *     set
 */
public record MemberSpec(
    String name,
    MemberTarget target,
    String subnetId,
    int monitorPort,
    MemberWeight weight,
    Optional<Member> previous) {
  static MemberSpec unchanged(Member member) {
    return new MemberSpec(
        member.name(),
        MemberTarget.of(member),
        member.subnetId(),
        member.monitorPort(),
        new MemberWeight(member.weight(), Optional.empty()),
        Optional.of(member));
  }

  /** Octavia's batch update resets what it omits, so a drained Node would get traffic again. */
  public Map<String, @Nullable Object> body() {
    var table =
        new FieldTable<Member>()
            .fixed("name", name)
            .fixed("address", target.address())
            .fixed("protocol_port", target.port())
            .fixed("subnet_id", subnetId)
            .fixed("monitor_address", previous.map(Member::monitorAddress).orElse(""))
            .fixed("admin_state_up", previous.map(Member::adminStateUp).orElse(true));
    // Octavia 2.0 refuses this field, even as false.
    if (previous.filter(Member::backup).isPresent()) {
      table.fixed("backup", true);
    }
    table.body().putAll(editableFields());
    return table.body();
  }

  /** For an unchanged member. Octavia keeps the name and the tags that a batch omits. */
  Map<String, @Nullable Object> shortBody(boolean withSubnet) {
    var body = body();
    body.keySet()
        .removeAll(withSubnet ? Set.of("name", "tags") : Set.of("name", "tags", "subnet_id"));
    body.remove("weight", 1);
    body.remove("admin_state_up", true);
    body.remove("monitor_port", null);
    return body;
  }

  /** The fields updated on an existing member. Only a null clears the monitor port. */
  Map<String, @Nullable Object> editableFields() {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    fields.put("weight", weight.weight());
    fields.put("monitor_port", monitorPort == 0 ? null : monitorPort);
    weight.tags().ifPresent(tags -> fields.put("tags", tags));
    return fields;
  }

  boolean isReweighted() {
    return previous.filter(member -> member.weight() != weight.weight()).isPresent();
  }

  @Override
  public String toString() {
    return "%s (%s port %d)".formatted(name, target.address(), target.port());
  }
}
