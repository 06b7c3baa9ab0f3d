package occm.octavia.faults.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import tools.jackson.databind.JsonNode;

/** One resource, as the simulator shows it. */
public record Item(JsonNode json) {
  private static final Set<String> VOLATILE =
      Set.of(
          "provisioning_status",
          "operating_status",
          "status",
          "updated_at",
          "revision_number",
          "listeners",
          "pools");

  public String id() {
    return text("id");
  }

  public String text(String field) {
    var value = json.path(field);
    return value.isNull() ? "" : value.asString("");
  }

  public List<String> texts(String field) {
    return json.path(field).valueStream().map(JsonNode::asString).toList();
  }

  public List<Item> items(String field) {
    return json.path(field).valueStream().map(Item::new).toList();
  }

  public Optional<Item> item(String field) {
    return Optional.of(json.path(field)).filter(JsonNode::isObject).map(Item::new);
  }

  public String status() {
    return text("provisioning_status");
  }

  boolean isDeleting() {
    return status().equals("PENDING_DELETE");
  }

  public List<String> vips() {
    return Stream.concat(
            Stream.of(text("vip_address")),
            items("additional_vips").stream().map(vip -> vip.text("ip_address")))
        .toList();
  }

  Set<IpFamily> vipFamilies() {
    return vips().stream().map(DesiredService::familyOf).collect(toSet());
  }

  /** Of a listener. */
  List<String> certificates() {
    return Stream.concat(
            Stream.of(text("default_tls_container_ref")), texts("sni_container_refs").stream())
        .toList();
  }

  /** Of a member. */
  String endpoint() {
    return text("address") + ":" + text("protocol_port");
  }

  boolean hasIpv6Vip() {
    return text("vip_address").contains(":");
  }

  public boolean isEnabled() {
    return !text("admin_state_up").equals("false");
  }

  boolean hasNoUsableMember() {
    return items("members").stream().allMatch(member -> member.text("weight").equals("0"));
  }

  boolean hasTagStarting(String prefix) {
    return texts("tags").stream().anyMatch(tag -> tag.startsWith(prefix));
  }

  /** The children that are not being deleted. */
  List<Item> notDeleting(String field) {
    return items(field).stream().filter(child -> !child.isDeleting()).toList();
  }

  public Optional<Item> poolOf(Item listener) {
    return notDeleting("pools").stream()
        .filter(pool -> pool.id().equals(listener.text("default_pool_id")))
        .findFirst();
  }

  /** The fields that differ, leaving out those that change by themselves. */
  Set<String> changesTo(Item later) {
    var changed = new TreeSet<String>();
    for (var field : later.json.propertyNames()) {
      if (!VOLATILE.contains(field) && !json.path(field).equals(later.json.path(field))) {
        changed.add(field);
      }
    }
    return changed;
  }

  @Override
  public String toString() {
    return Stream.of("name", "floating_ip_address", "protocol_port", "id")
        .map(this::text)
        .filter(text -> !text.isEmpty())
        .collect(joining(" ", "[", "]"));
  }
}
