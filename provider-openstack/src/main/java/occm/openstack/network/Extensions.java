package occm.openstack.network;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import occm.core.time.Timekeeper;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceType;
import occm.openstack.cache.LookupCache;

/** The API extensions that Neutron offers. */
public final class Extensions {
  private record Extension(String alias) {}

  private final OpenStack cloud;
  private final LookupCache<String, Set<String>> aliases;

  public Extensions(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.aliases = new LookupCache<>(time, Duration.ofMinutes(30));
  }

  public boolean has(String alias) {
    return aliases
        .get("all", () -> Optional.of(list()).filter(all -> !all.isEmpty()))
        .orElse(Set.of())
        .contains(alias);
  }

  private Set<String> list() {
    return cloud
        .api(ServiceType.NETWORK)
        .list(Call.get("network_extension_list", "extensions"), "extensions", Extension.class)
        .stream()
        .map(Extension::alias)
        .collect(toSet());
  }
}
