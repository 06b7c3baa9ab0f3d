package occm.openstack.compute;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import occm.core.time.Timekeeper;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;
import occm.openstack.cache.LookupCache;

/** Finds the names of servers' flavors, and remembers them. */
public final class Flavors {
  private record Named(String name) {}

  // Forbidden by policy, or a microversion that this Nova lacks: asking again would not help.
  private static final Set<Integer> LASTING_REFUSALS = Set.of(403, 406);

  private final OpenStack cloud;
  private final LookupCache<String, String> names;

  public Flavors(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.names = new LookupCache<>(time, Duration.ofMinutes(30));
  }

  /** Empty if the flavor is deleted or hidden, and Nova is too old to keep its name. */
  public Optional<String> nameOf(Server server) {
    return server
        .flavor()
        .flatMap(
            flavor ->
                flavor.id().isEmpty()
                    ? Optional.of(flavor.originalName())
                    : names.get(flavor.id(), () -> current(flavor.id()).or(() -> atBoot(server))))
        .filter(name -> !name.isEmpty());
  }

  private Optional<String> current(String id) {
    return read(Call.get("flavor_get", "flavors", id), "flavor", Named.class).map(Named::name);
  }

  private Optional<String> atBoot(Server server) {
    var call =
        Call.get("server_get", "servers", server.id())
            .header("X-OpenStack-Nova-API-Version", "2.47");
    return read(call, "server", Server.class)
        .flatMap(Server::flavor)
        .map(Server.Flavor::originalName)
        .filter(name -> !name.isEmpty());
  }

  private <T> Optional<T> read(Call call, String envelope, Class<T> type) {
    try {
      return cloud.api(ServiceType.COMPUTE).find(call, envelope, type);
    } catch (OpenStackException failure) {
      if (LASTING_REFUSALS.contains(failure.status())) {
        return Optional.empty();
      }
      throw failure;
    }
  }
}
