package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import occm.app.command.access.RegionConnection;
import occm.app.command.terminal.Report;
import occm.app.wiring.Controller;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.api.Call;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigSection;
import occm.openstack.instances.NodeKeys;
import occm.openstack.network.Network;
import occm.openstack.network.Router;
import occm.openstack.network.Routers;
import occm.openstack.network.Subnet;

/** Looks up each network, subnet and router that cloud.conf names. */
record NetworkCheck(RegionConnection region, Checklist list, Set<String> classes) {
  static final List<ConfigKey<String>> NETWORK_KEYS =
      List.of(LoadBalancerKeys.NETWORK_ID, LoadBalancerKeys.FLOATING_NETWORK_ID);
  static final List<ConfigKey<String>> SUBNET_KEYS =
      List.of(
          LoadBalancerKeys.SUBNET_ID,
          LoadBalancerKeys.MEMBER_SUBNET_ID,
          LoadBalancerKeys.FLOATING_SUBNET_ID);
  private static final int CHOICES_SHOWN = 5;

  /** Returns whether the networks and subnets for load balancers are all usable. */
  boolean run() {
    var config = region.config();
    boolean usable = true;
    if (region.runs(Controller.SERVICE)) {
      usable = section(config.section(LoadBalancerSections.SECTION), "");
      for (var entry : config.subsections(LoadBalancerSections.CLASS).entrySet()) {
        usable &=
            !classes.contains(entry.getKey())
                || section(entry.getValue(), " of class " + entry.getKey());
      }
    }
    var rules = NodeKeys.addressRules(config);
    named("public-network-name", rules.publicNetworks());
    named("internal-network-name", rules.internalNetworks());
    if (region.runs(Controller.ROUTE)) {
      list.run("router-id", this::router);
    }
    return usable;
  }

  private boolean section(ConfigSection section, String whose) {

    boolean usable = true;
    for (var key :
        Stream.concat(SUBNET_KEYS.stream(), NETWORK_KEYS.stream())
            .filter(section::isSet)
            .toList()) {
      usable &=
          list.run(
              key.name(),
              check -> {
                var id = section.get(key);
                var subject = "%s: %s%s".formatted(section.place(key), id, whose);
                if (SUBNET_KEYS.contains(key)) {
                  subnet(check, id, subject, whose);
                } else {
                  network(
                      check, id, key.equals(LoadBalancerKeys.FLOATING_NETWORK_ID), subject, whose);
                }
              });
    }
    return usable;
  }

  private void subnet(Check check, String id, String subject, String whose) {
    region
        .clients()
        .subnets()
        .find(id)
        .ifPresentOrElse(
            subnet -> check.pass("%s (%s)%s".formatted(subnet.name(), subnet.cidr(), whose)),
            () ->
                check.fail(
                    subject + " is not a subnet that the project can see.",
                    choose(
                        all("subnet", Subnet.class).stream()
                            .map(subnet -> "%s (%s)".formatted(subnet.id(), subnet.cidr()))
                            .toList())));
  }

  private void network(
      Check check, String id, boolean mustBeExternal, String subject, String whose) {
    var found = region.clients().networks().find(id);
    if (found.isPresent() && (found.get().external() || !mustBeExternal)) {
      check.pass(found.get().name() + whose);
      return;
    }
    var choices =
        mustBeExternal ? region.clients().networks().external() : all("network", Network.class);
    check.fail(
        subject
            + found
                .map(network -> " is the network " + network.name() + ", which is not external.")
                .orElse(" is not a network that the project can see."),
        choose(
            choices.stream()
                .map(network -> "%s (%s)".formatted(network.id(), network.name()))
                .toList()));
  }

  private void named(String key, Set<String> names) {
    if (!names.isEmpty()) {
      list.run(
          key,
          check -> {
            var known = all("network", Network.class).stream().map(Network::name).toList();
            names.stream()
                .sorted()
                .forEach(
                    name -> {
                      if (known.contains(name)) {
                        check.pass(name);
                      } else {
                        check.warn(
                            "The project can see no network named " + name + ".", choose(known));
                      }
                    });
          });
    }
  }

  private void router(Check check) {
    var cloud = region.clients();
    var routers = new Routers(region.session());
    var found = routers.find(region.routerId());
    if (found.isEmpty()) {
      check.fail(
          region.routerId() + " is not a router that the project can see.",
          choose(routers.list().stream().map(Router::id).toList()));
    } else if (!cloud.extensions().has("extraroute")) {
      check.fail(
          "Neutron lacks the extraroute extension, so the router takes no routes.",
          "Remove router-id, and use an overlay network for pods.");
    } else {
      check.pass(
          region.routerId() + ", with " + Report.count(found.get().routes().size(), "route"));
    }
  }

  private <T> List<T> all(String kind, Class<T> type) {
    return region
        .session()
        .api(ServiceType.NETWORK)
        .list(Call.get(kind + "_list", kind + "s"), kind + "s", type);
  }

  static String choose(List<String> choices) {
    return choices.isEmpty()
        ? "There is none to choose from, so remove the key or ask the cloud's operator."
        : "Choose from "
            + choices.stream().limit(CHOICES_SHOWN).collect(joining(", "))
            + (choices.size() > CHOICES_SHOWN
                ? " and %d more.".formatted(choices.size() - CHOICES_SHOWN)
                : ".");
  }
}
