package occm.sim.neutron;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.LinkedHashSet;
import java.util.Set;
import occm.sim.model.Addresses;
import occm.sim.model.Quota;
import occm.sim.rest.ApiError;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Which routes a router accepts. */
record ExtraRoutes(Tables tables) {
  static Set<ObjectNode> routesIn(JsonNode changes) {
    var routes = new LinkedHashSet<ObjectNode>();
    for (var route : items(changes, "routes")) {
      if (!routes.add(
          object(
              "destination",
              Addresses.canonical(text(route, "destination")),
              "nexthop",
              Addresses.canonical(text(route, "nexthop"))))) {
        throw new ApiError(
            400, "Invalid input for routes. Reason: Duplicate hostroute '" + route + "'.");
      }
    }
    return routes;
  }

  ArrayNode checked(ObjectNode router, Set<ObjectNode> routes) {
    int most = tables.context.settings().maxRoutes();
    if (routes.size() > most) {
      throw new ApiError(
          400,
          "RoutesExhausted",
          "Unable to complete operation for "
              + text(router, "id")
              + ". The number of routes exceeds the maximum "
              + most
              + ".");
    }
    var own =
        tables.ports.where("device_id", text(router, "id")).stream()
            .flatMap(port -> items(port, "fixed_ips").stream())
            .toList();
    var known = Set.copyOf(items(router, "routes"));
    for (var route : routes.stream().filter(each -> !known.contains(each)).toList()) {
      var nextHop = text(route, "nexthop");
      if (own.stream()
          .noneMatch(
              fixed ->
                  Addresses.contains(
                      text(tables.subnets.get(text(fixed, "subnet_id")), "cidr"), nextHop))) {
        throw invalidRoute(route, "the nexthop is not connected with router");
      }
      if (own.stream().anyMatch(fixed -> text(fixed, "ip_address").equals(nextHop))) {
        throw invalidRoute(route, "the nexthop is used by router");
      }
    }
    int quota = tables.context.settings().quota(Quota.ROUTES);
    if (quota >= 0 && routes.size() > quota) {
      throw new ApiError(
          409, "OverQuota", "Quota exceeded for resources: ['" + Quota.ROUTES.key() + "'].");
    }
    return array(routes);
  }

  private static ApiError invalidRoute(JsonNode route, String why) {
    return new ApiError(400, "InvalidRoutes", "Invalid format for routes: [" + route + "], " + why);
  }
}
