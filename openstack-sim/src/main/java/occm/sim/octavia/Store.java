package occm.sim.octavia;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import occm.sim.model.World;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that Octavia stores, oldest first. */
final class Store {
  final World world;
  final OctaviaDialect dialect;
  private final Map<Kind, Map<String, Resource>> byKind = new EnumMap<>(Kind.class);

  Store(World world) {
    this.world = world;
    dialect = new OctaviaDialect(world.settings());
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

  /** Unlike Neutron, Octavia admits that another project's resource exists. */
  Resource get(Kind kind, String id, Caller caller) {
    var resource = table(kind).get(id);
    if (resource == null) {
      throw notFound(kind, id);
    }
    if (!caller.mayTouch(resource.balancer().fields)) {
      throw OctaviaDialect.forbidden();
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
      throw dialect.missing(kind.key);
    }
    return body;
  }

  ObjectNode draft(Kind kind, JsonNode body) {
    dialect.checkProtocol(body);
    return kind.schema().create(body, dialect);
  }

  ObjectNode changes(Kind kind, Invocation call) {
    return kind.schema().update(body(kind, call), dialect);
  }

  void checkQuota(Kind kind, String projectId, int more) {
    int limit = world.settings().quota(kind.quota);
    if (limit >= 0
        && more > 0
        && all(kind).stream().filter(each -> each.projectId().equals(projectId)).count() + more
            > limit) {
      throw new ApiError(403, "Quota has been met for resources: " + kind.modelName);
    }
  }

  Resource add(Kind kind, ObjectNode fields, @Nullable Resource parent) {
    var resource = new Resource(kind, fields.put("id", world.newId()), parent, timestamp());
    table(kind).put(resource.id, resource);
    if (parent != null) {
      parent.adopt(resource);
    }
    return resource;
  }

  void remove(Resource resource) {
    resource.children().forEach(this::remove);
    if (resource.kind == Kind.POOL) {
      resource.listeners().forEach(listener -> listener.fields.putNull("default_pool_id"));
    }
    resource.parent().disown(resource);
    table(resource.kind).remove(resource.id);
  }

  /** Octavia's times have no zone. */
  String timestamp() {
    return world.zonelessTimestamp();
  }
}
