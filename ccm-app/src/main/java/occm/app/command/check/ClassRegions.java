package occm.app.command.check;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import occm.app.command.access.RegionConnection;
import occm.core.problem.ProblemException;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.config.ConfigSection;

/** All regions share the [LoadBalancerClass] sections, but the IDs in one belong to one region. */
record ClassRegions(List<RegionConnection> regions) {
  /** The classes to check in this region. One that no region knows is checked in the first. */
  Set<String> of(RegionConnection region) {
    var names = new LinkedHashSet<String>();
    region
        .config()
        .subsections(LoadBalancerSections.CLASS)
        .forEach(
            (name, section) -> {
              var home =
                  regions.stream()
                      .filter(candidate -> regions.size() > 1 && knows(candidate, section))
                      .findFirst();
              if (home.orElse(regions.getFirst()).equals(region)) {
                names.add(name);
              }
            });
    return names;
  }

  private static boolean knows(RegionConnection region, ConfigSection section) {
    var cloud = region.clients();
    try {
      return NetworkCheck.SUBNET_KEYS.stream()
              .filter(section::isSet)
              .anyMatch(key -> cloud.subnets().find(section.get(key)).isPresent())
          || NetworkCheck.NETWORK_KEYS.stream()
              .filter(section::isSet)
              .anyMatch(key -> cloud.networks().find(section.get(key)).isPresent());
    } catch (ProblemException _) {
      // The region's own checks report its outage.
      return false;
    }
  }
}
