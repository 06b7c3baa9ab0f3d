package occm.sim.octavia;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that Octavia stores, oldest first. */
final class Store {
  final CloudContext context;
  final OctaviaValidation validation;
  final Probes probes = new Probes();
  private final Map<Kind, Map<String, Resource>> byKind = new EnumMap<>(Kind.class);

  Store(CloudContext context) {
    this.context = context;
    validation = new OctaviaValidation(context.settings());
  }

  private Map<String, Resource> table(Kind kind) {
    return byKind.computeIfAbsent(kind, _ -> new LinkedHashMap<>());
  }

  Collection<Resource> all(Kind kind) {
    return table(kind).values();
  }

  boolean has(Kind kind, String id) {
    return table(kind).containsKey(id);
  }

  /** Another project's resource is a 403 in Octavia, where Neutron answers 404. */
  Resource get(Kind kind, String id, Caller caller) {
    var resource = table(kind).get(id);
    if (resource == null) {
      throw notFound(kind, id);
    }
    if (!caller.mayTouch(resource.balancer().fields)) {
      throw OctaviaValidation.forbidden();
    }
    return resource;
  }

  static ApiError notFound(Kind kind, String id) {
    return new ApiError(404, kind.title + " " + id + " not found.");
  }

  /** The resource that a path such as {@code lbaas/pools/ID} names. */
  Resource target(Kind kind, Invocation call) {
    return get(kind, call.segment(2), call.caller());
  }

  JsonNode body(Kind kind, Invocation call) {
    var body = call.body().path(kind.key);
    if (!body.isObject()) {
      throw validation.missing(kind.key);
    }
    return body;
  }

  ObjectNode draft(Kind kind, JsonNode body) {
    validation.checkProtocol(body);
    return kind.schema().create(body, validation);
  }

  ObjectNode changes(Kind kind, Invocation call) {
    return kind.schema().update(body(kind, call), validation);
  }

  void checkQuota(Kind kind, String projectId, int more) {
    int limit = context.settings().quota(kind.quota);
    if (limit >= 0
        && more > 0
        && all(kind).stream().filter(each -> each.projectId().equals(projectId)).count() + more
            > limit) {
      throw new ApiError(403, "Quota has been met for resources: " + kind.modelName);
    }
  }

  Resource add(Kind kind, ObjectNode fields, @Nullable Resource parent) {
    var resource = new Resource(kind, fields.put("id", context.newId()), parent, timestamp());
    table(kind).put(resource.id, resource);
    if (parent != null) {
      parent.addChild(resource);
    }
    probes.added(resource);
    return resource;
  }

  /** Adds a resource and its children from what {@link Views#tree} made of them. */
  void restore(Kind kind, ObjectNode tree, @Nullable Resource parent) {
    var fields =
        Json.shallowCopy(tree).without(List.of("listeners", "pools", "members", "healthmonitor"));
    var resource = new Resource(kind, fields, parent, Json.text(tree, "created_at"));
    resource.status = Json.text(tree, "provisioning_status");
    resource.updatedAt = tree.path("updated_at").stringValue(null);
    resource.everActive = !resource.status.equals("PENDING_CREATE");
    table(kind).put(resource.id, resource);
    if (parent != null) {
      parent.addChild(resource);
    }
    if (kind == Kind.BALANCER) {
      Json.items(tree, "listeners").forEach(child -> restore(Kind.LISTENER, child, resource));
      Json.items(tree, "pools").forEach(child -> restore(Kind.POOL, child, resource));
    } else if (kind == Kind.POOL) {
      Json.items(tree, "members").forEach(child -> restore(Kind.MEMBER, child, resource));
      if (tree.path("healthmonitor") instanceof ObjectNode monitor) {
        restore(Kind.MONITOR, monitor, resource);
      }
    }
  }

  void remove(Resource resource) {
    resource.children().forEach(this::remove);
    if (resource.kind == Kind.POOL) {
      resource.listeners().forEach(listener -> listener.fields.putNull("default_pool_id"));
    }
    probes.removed(resource);
    resource.parent().removeChild(resource);
    table(resource.kind).remove(resource.id);
  }

  /** Octavia's times have no zone. */
  String timestamp() {
    return context.zonelessTimestamp();
  }
}
