package occm.app.command.check;

import java.util.List;
import occm.app.command.access.RegionConnection;
import occm.octavia.model.Capabilities;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.octavia.settings.SettingsReader;
import occm.openstack.api.OpenStackException;
import occm.openstack.octavia.Offers;

/** Checks that Octavia offers the configured provider, flavor and zone. */
record OctaviaCheck(RegionConnection region, Checklist list) {

  boolean run() {
    var section = region.config().section(LoadBalancerSections.SECTION);
    var provider = SettingsReader.ofCluster(region.config()).provider();
    var features = new Capabilities(region.clients().octavia().version(), provider);
    var algorithms = features.valuesOf(Capabilities.Choice.ALGORITHM);
    var method = section.get(LoadBalancerKeys.METHOD);
    var outcomes =
        List.of(
            offered("lb-provider", provider, true, Offers.Kind.PROVIDER),
            offered(
                "flavor-id",
                section.get(LoadBalancerKeys.FLAVOR_ID),
                features.has(Capabilities.Feature.FLAVORS),
                Offers.Kind.FLAVOR),
            offered(
                "availability-zone",
                section.get(LoadBalancerKeys.ZONE),
                features.has(Capabilities.Feature.ZONES),
                Offers.Kind.ZONE),
            algorithms.isEmpty()
                // Where there is a choice, a right one is not worth a line.
                || (algorithms.size() > 1 && algorithms.contains(method))
                || list.run(
                    "lb-method",
                    check -> {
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

  private boolean offered(String key, String value, boolean supported, Offers.Kind kind) {
    return value.isEmpty()
        || list.run(
            key,
            check -> {
              if (!supported) {
                check.warn("This Octavia or its provider ignores " + key + ".", "Remove the key.");
                return;
              }
              try {
                var offers = region.clients().offers().list(kind);
                offers.stream()
                    .filter(offer -> offer.key().equals(value))
                    .findFirst()
                    .ifPresentOrElse(
                        offer -> check.pass(offer.name()),
                        () ->
                            check.fail(
                                "Octavia does not offer " + value + ".",
                                NetworkCheck.choose(
                                    offers.stream().map(Offers.Offer::key).toList())));
              } catch (OpenStackException failure) {
                failure.rethrowUnlessHidden();
                check.warn(value + " could not be checked. " + failure.problem().cause(), "");
              }
            });
  }
}
