package occm.app.command.check;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import occm.app.command.access.Connections;
import occm.octavia.model.Capabilities;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.SettingsReader;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;

/** Checks that Octavia offers the configured provider, flavor and zone. */
record OctaviaCheck(Connections connections, Checklist list) {
  private record Offer(String id, String name, Optional<Boolean> enabled) {}

  boolean run() {
    var section = connections.config().section(LoadBalancerKeys.SECTION);
    var provider = SettingsReader.ofCluster(connections.config()).provider();
    var features = new Capabilities(connections.clients().octavia().version(), provider);
    var algorithms = features.onlyAlgorithms();
    var outcomes =
        List.of(
            offered("lb-provider", provider, true, "providers", "providers", Offer::name),
            offered(
                "flavor-id",
                section.get(LoadBalancerKeys.FLAVOR_ID),
                features.has(Capabilities.Feature.FLAVORS),
                "flavors",
                "flavors",
                Offer::id),
            offered(
                "availability-zone",
                section.get(LoadBalancerKeys.ZONE),
                features.has(Capabilities.Feature.ZONES),
                "availabilityzones",
                "availability_zones",
                Offer::name),
            algorithms.isEmpty()
                || list.run(
                    "lb-method",
                    check -> {
                      var method = section.get(LoadBalancerKeys.METHOD);
                      if (algorithms.stream().anyMatch(method::equalsIgnoreCase)) {
                        check.pass(method);
                      } else {
                        check.fail(
                            "The %s provider does not offer %s.".formatted(provider, method),
                            "Set lb-method = " + algorithms.getFirst() + ".");
                      }
                    }));
    return !outcomes.contains(false);
  }

  private boolean offered(
      String key,
      String value,
      boolean supported,
      String path,
      String envelope,
      Function<Offer, String> identity) {
    return value.isEmpty()
        || list.run(
            key,
            check -> {
              if (!supported) {
                check.warn("This Octavia or its provider ignores " + key + ".", "Remove the key.");
                return;
              }
              try {
                var offers =
                    connections
                        .cloud()
                        .session()
                        .api(ServiceType.LOAD_BALANCER)
                        .list(
                            Call.get("loadbalancer_" + path + "_list", "lbaas", path),
                            envelope,
                            Offer.class)
                        .stream()
                        .filter(offer -> offer.enabled().orElse(true))
                        .toList();
                offers.stream()
                    .filter(offer -> identity.apply(offer).equals(value))
                    .findFirst()
                    .ifPresentOrElse(
                        offer -> check.pass(offer.name()),
                        () ->
                            check.fail(
                                "Octavia does not offer " + value + ".",
                                NetworkCheck.choose(offers.stream().map(identity).toList())));
              } catch (OpenStackException failure) {
                if (failure.status() != 403 && failure.status() != 404) {
                  throw failure;
                }
                check.warn(value + " could not be checked. " + failure.problem().cause(), "");
              }
            });
  }
}
