package occm.sim.neutron;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.List;
import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Chooses the addresses of a port. */
final class FixedIps {
  private final Tables tables;

  FixedIps(Tables tables) {
    this.tables = tables;
  }

  /** The requested addresses, or else one address of each family. */
  ArrayNode choose(JsonNode port, JsonNode asked) {
    var networkId = text(port, "network_id");
    var subnets = tables.subnetsOf(networkId);
    var chosen = new ArrayList<ObjectNode>();
    if (asked.isNull()) {
      for (int version : List.of(4, 6)) {
        var family =
            subnets.stream().filter(subnet -> number(subnet, "ip_version") == version).toList();
        if (!family.isEmpty()) {
          chosen.add(anyOf(family, networkId));
        }
      }
      return array(chosen);
    }
    asked.forEach(wish -> chosen.add(grant(port, wish, subnets)));
    // A host configures itself on a SLAAC subnet, so its port always gets an address there.
    if (!text(port, "device_owner").startsWith("network:")) {
      for (var subnet : subnets) {
        if (text(subnet, "ipv6_address_mode").equals("slaac")
            && chosen.stream()
                .noneMatch(fixed -> text(fixed, "subnet_id").equals(text(subnet, "id")))) {
          chosen.add(anyOf(List.of(subnet), networkId));
        }
      }
    }
    return array(chosen);
  }

  ObjectNode anyOf(List<ObjectNode> subnets, String networkId) {
    for (var subnet : subnets) {
      var address = tables.allocations.next(subnet);
      if (address.isPresent()) {
        return object("subnet_id", text(subnet, "id"), "ip_address", address.get());
      }
    }
    throw new ApiError(
        409,
        "IpAddressGenerationFailure",
        "No more IP addresses available on network " + networkId + ".");
  }

  private ObjectNode grant(JsonNode port, JsonNode wish, List<ObjectNode> subnets) {
    var networkId = text(port, "network_id");
    var candidates =
        wish.has("subnet_id") ? List.of(tables.subnets.get(text(wish, "subnet_id"))) : subnets;
    if (!subnets.containsAll(candidates)) {
      throw NeutronValidation.invalidInput(
          "Failed to create port on network "
              + networkId
              + ", because fixed_ips included invalid subnet "
              + text(wish, "subnet_id"));
    }
    if (!wish.has("ip_address")) {
      return anyOf(candidates, networkId);
    }
    if (!Types.ADDRESS.test(wish.path("ip_address"))) {
      throw tables.validation.invalid("fixed_ips", wish);
    }
    var address = Addresses.canonical(text(wish, "ip_address"));
    var subnet =
        candidates.stream()
            .filter(each -> Addresses.contains(text(each, "cidr"), address))
            .findFirst()
            .orElseThrow(
                () ->
                    wish.has("subnet_id")
                        ? new ApiError(
                            400,
                            "InvalidIpForSubnet",
                            "IP address "
                                + address
                                + " is not a valid IP for the specified subnet.")
                        : new ApiError(
                            400,
                            "InvalidIpForNetwork",
                            "IP address "
                                + address
                                + " is not a valid IP for any of the subnets on the specified network."));
    var fixed = object("subnet_id", text(subnet, "id"), "ip_address", address);
    if (text(subnet, "ipv6_address_mode").equals("slaac")
        && !text(port, "device_owner").startsWith("network:")
        && !items(port, "fixed_ips").contains(fixed)) {
      throw new ApiError(
          400,
          "AllocationOnAutoAddressSubnet",
          "IPv6 address "
              + address
              + " cannot be directly assigned to a port on subnet "
              + text(subnet, "id")
              + " as the subnet is configured for automatic addresses");
    }
    if (!tables.allocations.isFree(subnet, address) && !items(port, "fixed_ips").contains(fixed)) {
      throw new ApiError(
          409,
          "IpAddressAlreadyAllocated",
          "IP address " + address + " already allocated in subnet " + text(subnet, "id"));
    }
    return fixed;
  }
}
