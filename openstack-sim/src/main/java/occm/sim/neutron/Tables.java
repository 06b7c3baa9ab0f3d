package occm.sim.neutron;

import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.List;
import occm.sim.model.CloudContext;
import occm.sim.model.Quota;
import tools.jackson.databind.node.ObjectNode;

/** All that Neutron stores. */
final class Tables {
  final CloudContext context;
  final NeutronValidation validation;
  final Resources networks;
  final Resources subnets;
  final Resources ports;
  final Resources routers;
  final Resources floatingIps;
  final Resources groups;
  final Resources rules;
  final Allocations allocations = new Allocations();

  Tables(CloudContext context) {
    this.context = context;
    validation = new NeutronValidation(context.settings());
    var networks =
        new Resources(
            context,
            Quota.NETWORKS,
            "NetworkNotFound",
            "Network %s could not be found.",
            row -> flag(row, "shared") || flag(row, "router:external"));
    this.networks = networks;
    // Tenants see an external network's subnets only if it is shared, or with a newer extension.
    subnets =
        new Resources(
            context,
            Quota.SUBNETS,
            "SubnetNotFound",
            "Subnet %s could not be found.",
            row -> {
              var network = networks.get(text(row, "network_id"));
              return flag(network, "shared")
                  || (flag(network, "router:external")
                      && context.settings().extension("subnet-external-network"));
            });
    ports =
        new Resources(
            context, Quota.PORTS, "PortNotFound", "Port %s could not be found.", _ -> false);
    routers =
        new Resources(
            context, Quota.ROUTERS, "RouterNotFound", "Router %s could not be found", _ -> false);
    floatingIps =
        new Resources(
            context,
            Quota.FLOATING_IPS,
            "FloatingIPNotFound",
            "Floating IP %s could not be found",
            _ -> false);
    groups =
        new Resources(
            context,
            Quota.SECURITY_GROUPS,
            "SecurityGroupNotFound",
            "Security group %s does not exist",
            _ -> false);
    rules =
        new Resources(
            context,
            Quota.SECURITY_GROUP_RULES,
            "SecurityGroupRuleNotFound",
            "Security group rule %s does not exist",
            _ -> false);
  }

  List<Resources> all() {
    return List.of(networks, subnets, ports, routers, floatingIps, groups, rules);
  }

  List<ObjectNode> subnetsOf(String networkId) {
    return strings(networks.get(networkId), "subnets").stream().map(subnets::get).toList();
  }
}
