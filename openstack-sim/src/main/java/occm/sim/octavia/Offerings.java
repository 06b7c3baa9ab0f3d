package occm.sim.octavia;

import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Filters;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.node.ObjectNode;

/** What the operator offers to tenants: providers, flavors, availability zones and quotas. */
final class Offerings {
  /** Every flavor's profile is for this provider. Tenants cannot read profiles. */
  private static final String FLAVOR_PROVIDER = "amphora";

  private final Map<String, ObjectNode> flavors = new LinkedHashMap<>();
  private final Map<String, ObjectNode> zones = new LinkedHashMap<>();
  private final CloudContext context;

  Offerings(CloudContext context) {
    this.context = context;
  }

  void register(Routes routes) {
    routes
        .on("GET", "lbaas/providers", _ -> providers())
        .on("GET", "lbaas/flavors", call -> list("flavors", flavors, call))
        .on("GET", "lbaas/flavors/*", call -> Reply.ok("flavor", flavor(call.segment(2))))
        .on("GET", "lbaas/availabilityzones", call -> list("availability_zones", zones, call))
        .on(
            "GET",
            "lbaas/availabilityzones/*",
            call -> Reply.ok("availability_zone", zone(call.segment(2))))
        .on("GET", "lbaas/quotas/*", this::quotas)
        .on("GET", "lbaas/quotas/*/default", this::quotas);
  }

  String addFlavor(String name) {
    var id = context.newId();
    flavors.put(id, enabled(name).put("id", id).put("flavor_profile_id", context.newId()));
    return id;
  }

  void addZone(String name) {
    zones.put(name, enabled(name).put("availability_zone_profile_id", context.newId()));
  }

  ObjectNode flavor(String id) {
    return find(flavors, "Flavor", id);
  }

  ObjectNode zone(String name) {
    return find(zones, "Availability Zone", name);
  }

  /** Checks a new load balancer's flavor and zone, and fills in its provider. */
  void resolve(ObjectNode balancer) {
    var flavorId = text(balancer, "flavor_id");
    if (balancer.hasNonNull("flavor_id")) {
      requireEnabled(flavors, "flavor", flavorId, "Invalid flavor_id.");
    }
    if (balancer.hasNonNull("availability_zone")) {
      requireEnabled(
          zones,
          "availability_zone",
          text(balancer, "availability_zone"),
          "Invalid availability zone.");
    }
    var provider =
        balancer
            .path("provider")
            .stringValue(
                flavorId.isEmpty() ? context.settings().defaultProvider() : FLAVOR_PROVIDER);
    if (!flavorId.isEmpty() && !provider.equals(FLAVOR_PROVIDER)) {
      throw new ApiError(
          400, "Flavor '" + flavorId + "' is not compatible with provider '" + provider + "'");
    }
    if (!context.settings().providers().contains(provider)) {
      throw new ApiError(400, "Provider '" + provider + "' is not enabled.");
    }
    balancer.put("provider", provider);
  }

  private static void requireEnabled(
      Map<String, ObjectNode> rows, String option, String key, String whenUnknown) {
    var row = rows.get(key);
    if (row == null) {
      throw OctaviaValidation.invalid(whenUnknown);
    }
    if (!flag(row, "enabled")) {
      throw new ApiError(
          400, "The selected " + option + " is not allowed in this deployment: " + key);
    }
  }

  private static ObjectNode enabled(String name) {
    return object("name", name, "description", "", "enabled", true);
  }

  private static ObjectNode find(Map<String, ObjectNode> rows, String title, String key) {
    var row = rows.get(key);
    if (row == null) {
      throw new ApiError(404, title + " " + key + " not found.");
    }
    return row;
  }

  private static Reply list(String plural, Map<String, ObjectNode> rows, Invocation call) {
    var found = rows.values().stream();
    for (var field : List.of("id", "name", "enabled")) {
      if (!call.query().all(field).isEmpty()) {
        found = found.filter(Filters.byField(field, call.query().all(field)));
      }
    }
    return new Reply(200, object(plural, found.toList(), plural + "_links", List.of()));
  }

  private Reply providers() {
    return Reply.ok(
        "providers",
        context.settings().providers().stream()
            .map(name -> object("name", name, "description", name))
            .toList());
  }

  /** Limits only: Octavia shows no usage. */
  private Reply quotas(Invocation call) {
    if (!call.caller().mayTouch(object("project_id", call.segment(2)))) {
      throw OctaviaValidation.forbidden();
    }
    var quotas = object("l7policy", -1, "l7rule", -1);
    Stream.of(Kind.values())
        .forEach(kind -> quotas.put(kind.quota.key(), context.settings().quota(kind.quota)));
    return Reply.ok("quota", quotas);
  }
}
