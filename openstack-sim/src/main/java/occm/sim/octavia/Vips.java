package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.sim.model.Addresses;
import occm.sim.model.Settings;
import occm.sim.neutron.Neutron;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Json;
import tools.jackson.databind.node.ObjectNode;

/** The Neutron port that holds a load balancer's address. */
final class Vips {
  private final Neutron neutron;
  private final Settings settings;

  Vips(Neutron neutron, Settings settings) {
    this.neutron = neutron;
    this.settings = settings;
  }

  /** Checks the requested placement, and fills in its network and subnet. */
  void resolve(ObjectNode balancer, Caller caller) {
    var subnetId = text(balancer, "vip_subnet_id");
    var address = text(balancer, "vip_address");
    if (balancer.hasNonNull("vip_port_id")) {
      var port = lookUp("Port", text(balancer, "vip_port_id"), id -> neutron.port(id, caller));
      if (!text(port, "device_id").isEmpty()) {
        throw OctaviaValidation.invalid(
            "Port " + text(port, "id") + " is already used by device " + text(port, "device_id"));
      }
      var fitting =
          items(port, "fixed_ips").stream()
              .filter(
                  fixed ->
                      (subnetId.isEmpty() || text(fixed, "subnet_id").equals(subnetId))
                          && (address.isEmpty() || text(fixed, "ip_address").equals(address)))
              .toList();
      if (fitting.size() != 1) {
        throw OctaviaValidation.invalid(
            fitting.isEmpty()
                ? "Specified VIP address not found on the specified VIP port."
                : "VIP port's subnet could not be determined. Please specify either a VIP subnet or address.");
      }
      balancer.setAll(
          object(
              "vip_network_id",
              text(port, "network_id"),
              "vip_subnet_id",
              text(fitting.getFirst(), "subnet_id"),
              "vip_address",
              text(fitting.getFirst(), "ip_address")));
    } else if (balancer.hasNonNull("vip_network_id")) {
      var networkId =
          text(
              lookUp(
                  "Network", text(balancer, "vip_network_id"), id -> neutron.network(id, caller)),
              "id");
      balancer.put("vip_subnet_id", text(subnetOn(networkId, subnetId, address), "id"));
    } else if (!subnetId.isEmpty()) {
      balancer.put("vip_network_id", text(subnet(subnetId, caller), "network_id"));
    } else {
      throw OctaviaValidation.invalid(
          "VIP must contain one of: vip_port_id, vip_network_id, vip_subnet_id.");
    }
    checkAdditional(balancer, caller);
    checkGroups(balancer, caller);
  }

  private void checkAdditional(ObjectNode balancer, Caller caller) {
    var used = new HashSet<>(List.of(text(balancer, "vip_subnet_id")));
    for (var vip : items(balancer, "additional_vips")) {
      if (!used.add(text(vip, "subnet_id"))) {
        throw OctaviaValidation.invalid(
            "Duplicate VIP subnet(s) specified. Only one IP can be bound per subnet.");
      }
      if (!text(subnet(text(vip, "subnet_id"), caller), "network_id")
          .equals(text(balancer, "vip_network_id"))) {
        throw OctaviaValidation.invalid("All VIP subnets must belong to the same network.");
      }
    }
  }

  void checkGroups(ObjectNode balancer, Caller caller) {
    Json.strings(balancer, "vip_sg_ids")
        .forEach(
            groupId -> lookUp("Security Group", groupId, id -> neutron.securityGroup(id, caller)));
  }

  ObjectNode subnet(String subnetId, Caller caller) {
    return lookUp("Subnet", subnetId, id -> neutron.subnet(id, caller));
  }

  private ObjectNode subnetOn(String networkId, String subnetId, String address) {
    var subnets = neutron.subnetsOf(networkId).stream();
    if (!subnetId.isEmpty()) {
      return subnets
          .filter(subnet -> text(subnet, "id").equals(subnetId))
          .findFirst()
          .orElseThrow(() -> new ApiError(400, "Subnet " + subnetId + " not found."));
    }
    return subnets
        .filter(subnet -> address.isEmpty() || Addresses.contains(text(subnet, "cidr"), address))
        .min(Comparator.comparingInt(subnet -> number(subnet, "ip_version")))
        .orElseThrow(
            () ->
                OctaviaValidation.invalid(
                    "Supplied network does not contain a subnet"
                        + (address.isEmpty() ? "." : " for VIP address specified.")));
  }

  private static ObjectNode lookUp(String kind, String id, Function<String, ObjectNode> find) {
    try {
      return find.apply(id);
    } catch (ApiError _) {
      throw new ApiError(400, kind + " " + id + " not found.");
    }
  }

  void allocate(Resource balancer) {
    // ovn ignores a tenant's port and asks for another with the same address, which Neutron
    // refuses.
    if (balancer.fields.hasNonNull("vip_port_id") && !balancer.isOvn()) {
      return;
    }
    var fixed =
        object(
                "subnet_id",
                balancer.get("vip_subnet_id"),
                "ip_address",
                balancer.fields.path("vip_address"))
            .removeNulls();
    var additional = items(balancer.fields, "additional_vips");
    var onMainPort =
        Stream.concat(
            Stream.of(fixed), additional.stream().filter(_ -> !balancer.isOvn()).map(Vips::wish));
    var fields = portFields(balancer, onMainPort.toList());
    fields.setAll(
        balancer.isOvn()
            ? object("name", "ovn-lb-vip-" + balancer.id)
            : object(
                "name",
                "octavia-lb-" + balancer.id,
                "admin_state_up",
                false,
                "device_id",
                "lb-" + balancer.id,
                "device_owner",
                "Octavia"));
    if (!balancer.isOvn() && !balancer.fields.path("vip_sg_ids").isEmpty()) {
      fields.set("security_groups", balancer.fields.path("vip_sg_ids"));
    }
    try {
      var port = neutron.createPort(fields, Caller.SERVICE);
      balancer
          .fields
          .put("vip_port_id", text(port, "id"))
          .set("vip_address", port.at("/fixed_ips/0/ip_address"));
      var granted = new ArrayList<ObjectNode>();
      for (var vip : additional) {
        // ovn gives each further VIP a port of its own.
        var own =
            balancer.isOvn()
                ? neutron.createPort(
                    portFields(balancer, List.of(wish(vip)))
                        .put(
                            "name",
                            "ovn-lb-vip-additional-" + (granted.size() + 1) + "-" + balancer.id),
                    Caller.SERVICE)
                : port;
        items(own, "fixed_ips").stream()
            .filter(ip -> text(ip, "subnet_id").equals(text(vip, "subnet_id")))
            .forEach(ip -> granted.add(ip.deepCopy().put("port_id", text(own, "id"))));
      }
      balancer.fields.set("additional_vips", Json.of(granted));
    } catch (ApiError refusal) {
      release(balancer);
      throw new ApiError(
          500,
          "Provider '" + balancer.get("provider") + "' reports error: " + cause(balancer, refusal));
    }
  }

  private static ObjectNode wish(ObjectNode vip) {
    return vip.deepCopy().retain("subnet_id", "ip_address").removeNulls();
  }

  private static ObjectNode portFields(Resource balancer, List<ObjectNode> fixedIps) {
    return object(
        "network_id",
        balancer.get("vip_network_id"),
        "fixed_ips",
        fixedIps,
        "project_id",
        balancer.projectId());
  }

  /** From Octavia 13 the amphora provider passes on only the status of Neutron's refusal. */
  private String cause(Resource balancer, ApiError refusal) {
    return balancer.isOvn() || settings.octaviaMinorVersion() < 27
        ? String.valueOf(refusal.getMessage())
        : ApiError.title(refusal.status()).replace(" ", "") + "Exception: " + refusal.status();
  }

  /** Deletes the VIP ports, unless the tenant supplied them. */
  void release(Resource balancer) {
    neutron.ports().stream()
        .filter(
            port ->
                balancer.isOvn()
                    ? text(port, "name").startsWith("ovn-lb-vip-")
                        && text(port, "name").endsWith(balancer.id)
                    : text(port, "device_id").equals("lb-" + balancer.id))
        .toList()
        .forEach(neutron::deletePort);
  }
}
