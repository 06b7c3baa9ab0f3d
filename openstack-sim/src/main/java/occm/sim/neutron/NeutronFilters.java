package occm.sim.neutron;

import static occm.sim.rest.Json.strings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import occm.sim.model.Addresses;
import occm.sim.model.Quota;
import occm.sim.rest.ApiError;
import occm.sim.rest.Filters;
import occm.sim.rest.Query;
import tools.jackson.databind.JsonNode;

/** Turns a query into a test on resources. The values of a repeated filter are alternatives. */
final class NeutronFilters {
  private static final Set<String> COMMON =
      Set.of(
          "id",
          "project_id",
          "tenant_id",
          "description",
          "revision_number",
          "tags",
          "tags-any",
          "not-tags",
          "not-tags-any");
  private static final Map<Quota, Set<String>> BY_KIND =
      Map.of(
          Quota.NETWORKS,
              Set.of("name", "status", "admin_state_up", "shared", "router:external", "mtu"),
          Quota.SUBNETS,
              Set.of(
                  "name",
                  "network_id",
                  "cidr",
                  "ip_version",
                  "gateway_ip",
                  "enable_dhcp",
                  "ipv6_address_mode",
                  "ipv6_ra_mode"),
          Quota.PORTS,
              Set.of(
                  "name",
                  "status",
                  "admin_state_up",
                  "network_id",
                  "device_id",
                  "device_owner",
                  "mac_address",
                  "fixed_ips",
                  "security_groups",
                  "port_security_enabled"),
          Quota.ROUTERS, Set.of("name", "status", "admin_state_up"),
          Quota.FLOATING_IPS,
              Set.of(
                  "status",
                  "floating_ip_address",
                  "floating_network_id",
                  "fixed_ip_address",
                  "port_id",
                  "router_id"),
          Quota.SECURITY_GROUPS, Set.of("name", "stateful"),
          Quota.SECURITY_GROUP_RULES,
              Set.of(
                  "security_group_id",
                  "direction",
                  "ethertype",
                  "protocol",
                  "port_range_min",
                  "port_range_max",
                  "remote_ip_prefix",
                  "remote_group_id"));

  private NeutronFilters() {}

  static Predicate<JsonNode> of(Quota kind, Query query, NeutronValidation validation) {
    Predicate<JsonNode> filter = _ -> true;
    for (var parameter : query.parameters().entrySet()) {
      var name = parameter.getKey();
      if (Filters.NOT_FILTERS.contains(name)) {
        continue;
      }
      boolean known = COMMON.contains(name) || BY_KIND.getOrDefault(kind, Set.of()).contains(name);
      if (known && validation.knows(Filters.TAG_FILTERS.contains(name) ? "tags" : name)) {
        filter = filter.and(one(name, parameter.getValue()));
      } else if (validation.settings().extension("filter-validation")) {
        throw new ApiError(400, "['" + name + "'] is invalid attribute for filtering");
      }
    }
    return filter;
  }

  private static Predicate<JsonNode> one(String name, List<String> values) {
    return switch (name) {
      case "fixed_ips" -> byFixedIps(values);
      case "security_groups" -> port -> !Collections.disjoint(strings(port, name), values);
      default ->
          Filters.TAG_FILTERS.contains(name)
              ? Filters.byTags(name, values)
              : Filters.byField(name, values);
    };
  }

  private static Predicate<JsonNode> byFixedIps(List<String> values) {
    return Query.parse(String.join("&", values)).parameters().entrySet().stream()
        .filter(entry -> Set.of("ip_address", "subnet_id").contains(entry.getKey()))
        .map(
            entry ->
                Filters.byField(
                    entry.getKey(),
                    entry.getValue().stream()
                        .map(
                            value ->
                                Addresses.isAddress(value) ? Addresses.canonical(value) : value)
                        .toList()))
        .<Predicate<JsonNode>>map(
            test -> port -> port.path("fixed_ips").valueStream().anyMatch(test))
        .reduce(_ -> true, Predicate::and);
  }
}
