package occm.sim.octavia;

import static occm.sim.rest.Json.text;

import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The children in a request to create a load balancer. Listeners refer to its pools by name. */
final class SingleCallTree {
  private final List<ObjectNode> listenerDrafts;
  private final List<ObjectNode> poolDrafts;

  /** Refuses fields of the wrong shape, as Octavia does before it makes anything. */
  SingleCallTree(Store store, JsonNode listeners, JsonNode pools) {
    listenerDrafts = listeners.valueStream().map(body -> store.draft(Kind.LISTENER, body)).toList();
    var nested =
        listenerDrafts.stream()
            .map(listener -> listener.path("default_pool"))
            .filter(pool -> pool.size() > 1);
    poolDrafts =
        Stream.concat(pools.valueStream(), nested)
            .map(body -> store.draft(Kind.POOL, body))
            .toList();
    for (var pool : poolDrafts) {
      pool.path("members").forEach(member -> Kind.MEMBER.schema().given(member, store.validation));
      if (pool.hasNonNull("healthmonitor")) {
        store.draft(Kind.MONITOR, pool.path("healthmonitor"));
      }
    }
  }

  void build(Resource balancer, Listeners listeners, Pools pools, Caller caller) {
    var poolByName = new HashMap<String, Resource>();
    for (var fields : poolDrafts) {
      if (text(fields, "name").isEmpty()) {
        throw OctaviaValidation.invalid(
            "Pools must be named when creating a fully populated loadbalancer.");
      }
      if (fields.path("tls_enabled").asBoolean(false)) {
        // Octavia reads a key that it sets only for a pool that is created alone.
        throw new ApiError(500, "'tls_ciphers'");
      }
      if (poolByName.put(text(fields, "name"), pools.add(balancer, fields, caller)) != null) {
        throw OctaviaValidation.invalid(
            "Pool names must be unique when creating a fully populated loadbalancer.");
      }
    }
    for (var fields : listenerDrafts) {
      if (fields.remove("default_pool") instanceof ObjectNode wanted) {
        var pool = poolByName.get(text(wanted, "name"));
        if (pool == null) {
          throw OctaviaValidation.invalid(
              "Pool '"
                  + text(wanted, "name")
                  + "' was referenced but no full definition was found.");
        }
        fields.put("default_pool_id", pool.id);
      }
      listeners.add(balancer, fields);
    }
  }
}
