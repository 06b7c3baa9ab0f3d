package occm.openstack.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import occm.openstack.access.Access;
import occm.openstack.access.Host;
import occm.openstack.access.Scope;
import occm.openstack.access.WatchedFiles;
import occm.openstack.api.ServiceType;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning;
import occm.openstack.instances.LabelValues;

/**
 * How to reach one region.
 *
 * @param section the name of its [Region] section, or empty for the region of [Global]
 */
record RegionAccess(String section, CloudConfig config, Access access) {
  /** The region of [Global] comes first. Throws {@link ConfigException} if any cannot be used. */
  static List<RegionAccess> all(CloudConfig config, Host host, WatchedFiles files) {
    var all =
        new ArrayList<>(List.of(new RegionAccess("", config, Access.of(config, host, files))));
    config
        .regions()
        .forEach(
            (name, own) -> {
              var region = new RegionAccess(name, own, accessOf(name, own, host, files));
              all.forEach(region::requireDistinctFrom);
              all.add(region);
            });
    return List.copyOf(all);
  }

  /** Upstream reads no [Region] section, so a warning that only one causes affects no rollback. */
  static List<ConfigWarning> warnings(List<RegionAccess> regions) {
    var global = regions.getFirst().access().warnings();
    var others =
        regions.stream()
            .flatMap(region -> region.access().warnings().stream())
            .filter(warning -> !global.contains(warning))
            .map(
                warning ->
                    new ConfigWarning(
                        warning.place(), warning.text(), ConfigWarning.Upstream.AGREES))
            .distinct();
    return Stream.concat(global.stream(), others).toList();
  }

  String name() {
    return section.isEmpty() ? access.endpoints().region() : section;
  }

  String header() {
    return header(section);
  }

  static String header(String section) {
    return section.isEmpty() ? "[Global]" : "[Region \"" + section + "\"]";
  }

  private static Access accessOf(String name, CloudConfig own, Host host, WatchedFiles files) {
    try {
      return Access.of(own, host, files);
    } catch (ConfigException refusal) {
      var problem = refusal.problem();
      throw new ConfigException(
          "%s: %s cannot be used. %s"
              .formatted(
                  own.place(), header(name), problem.cause().replace(own.place() + ": ", "")),
          problem.fix().replace("[Global]", header(name))
              + " A region with its own auth-url, cloud or user inherits no login.");
    }
  }

  private void requireDistinctFrom(RegionAccess earlier) {
    if (earlier.name().isEmpty()) {
      throw error(
          "is a second region, but [Global] does not name the first.", "Set region in [Global].");
    }
    if (LabelValues.sanitise(earlier.name()).equals(section)) {
      throw error(
          "has the name of the region in [Global].",
          "If it is that region, move its keys to [Global] and the other sections. If it is another cloud's, rename the section, and give the catalog's name in its key region.");
    }
    if (sharesServersWith(earlier.access())) {
      throw error(
          "leads to the same project and Nova as %s.".formatted(earlier.header()),
          "Correct its region, auth-url or compute-endpoint-override, or remove the section.");
    }
  }

  private boolean sharesServersWith(Access other) {
    var ours = access.credentials();
    var theirs = other.credentials();
    var nova = access.endpoints().overrides().get(ServiceType.COMPUTE);
    return ours.keystone().equals(theirs.keystone())
        && ours.scope().equals(theirs.scope())
        && (!(ours.scope() instanceof Scope.Implied) || ours.identity().equals(theirs.identity()))
        && Objects.equals(nova, other.endpoints().overrides().get(ServiceType.COMPUTE))
        && (nova != null || access.endpoints().region().equals(other.endpoints().region()));
  }

  private ConfigException error(String cause, String fix) {
    return new ConfigException("%s: %s %s".formatted(config.place(), header(), cause), fix);
  }
}
