package occm.sim.octavia;

import static occm.sim.rest.Json.text;

import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.sim.model.Addresses;
import occm.sim.rest.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One node of a load balancer's tree. Listeners and pools are children of the load balancer;
 * members and the monitor are children of a pool.
 */
final class Resource {
  final Kind kind;
  final String id;

  /** To save memory, a member holds only the fields that were sent, without defaults. */
  final ObjectNode fields;

  /**
   * An object with only the ID, as other resources list it. Cached, since pools list every member.
   */
  final ObjectNode reference;

  final String createdAt;
  private final @Nullable Resource parent;
  private final Map<Kind, Set<Resource>> children;
  @Nullable String updatedAt;
  String status = "PENDING_CREATE";
  boolean everActive;

  /** The fields that the data plane still has, while an update is pending or after it failed. */
  @Nullable ObjectNode outdated;

  Resource(Kind kind, ObjectNode fields, @Nullable Resource parent, String createdAt) {
    this.kind = kind;
    this.id = text(fields, "id");
    this.fields = fields;
    reference = new ObjectNode(JsonNodeFactory.instance, Map.of("id", fields.path("id")));
    children = kind == Kind.MEMBER ? Map.of() : new EnumMap<>(Kind.class);
    this.parent = parent;
    this.createdAt = createdAt;
  }

  /** A load balancer is its own parent. */
  Resource parent() {
    return parent == null ? this : parent;
  }

  Resource balancer() {
    return parent().parent();
  }

  String get(String field) {
    return text(fields, field);
  }

  String projectId() {
    return balancer().get("project_id");
  }

  /** The load balancer's VIPs, the main one first. */
  List<String> vipAddresses() {
    var more =
        Json.items(balancer().fields, "additional_vips").stream()
            .map(vip -> text(vip, "ip_address"));
    return Stream.concat(Stream.of(balancer().get("vip_address")), more).toList();
  }

  boolean hasVipOfFamily(String addressOrRange) {
    return vipAddresses().stream()
        .anyMatch(vip -> Addresses.version(vip) == Addresses.version(addressOrRange));
  }

  boolean isOvn() {
    return balancer().get("provider").equals("ovn");
  }

  /** The fields, to be changed by an update that the data plane does not have yet. */
  ObjectNode edit() {
    outdated = Json.shallowCopy(inEffect());
    return fields;
  }

  /** The fields that the data plane has. */
  ObjectNode inEffect() {
    return outdated == null ? fields : outdated;
  }

  /** This resource and all below it. */
  Stream<Resource> tree() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Resource::tree));
  }

  /** The load balancer, listeners and pool that this resource belongs to. */
  List<Resource> owners() {
    return switch (kind) {
      case BALANCER -> List.of();
      case LISTENER -> List.of(parent());
      case POOL -> Stream.concat(Stream.of(parent()), listeners().stream()).toList();
      case MEMBER, MONITOR ->
          Stream.concat(Stream.of(parent()), parent().owners().stream()).toList();
    };
  }

  boolean isPending() {
    return status.startsWith("PENDING");
  }

  boolean isUp() {
    return fields.path("admin_state_up").booleanValue(true);
  }

  Set<Resource> children(Kind wanted) {
    return children.getOrDefault(wanted, Set.of());
  }

  /** A copy, so that callers may remove children as they go. */
  List<Resource> children() {
    return children.isEmpty()
        ? List.of()
        : children.values().stream().flatMap(Set::stream).toList();
  }

  void addChild(Resource child) {
    children.computeIfAbsent(child.kind, _ -> new LinkedHashSet<>()).add(child);
  }

  void removeChild(Resource child) {
    children.values().forEach(siblings -> siblings.remove(child));
  }

  Optional<Resource> monitor() {
    return children(Kind.MONITOR).stream().findFirst();
  }

  /** The listeners that use this pool. */
  List<Resource> listeners() {
    return balancer().children(Kind.LISTENER).stream()
        .filter(listener -> listener.get("default_pool_id").equals(id))
        .toList();
  }

  /** The pool that this listener uses. */
  Optional<Resource> defaultPool() {
    return balancer().children(Kind.POOL).stream()
        .filter(pool -> pool.id.equals(get("default_pool_id")))
        .findFirst();
  }
}
