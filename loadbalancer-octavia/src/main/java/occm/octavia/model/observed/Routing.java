package occm.octavia.model.observed;

import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.openstack.network.Router;

/**
 * The project's routers.
 *
 * @param subnetIds by router ID, the subnets that the router has an interface on
 */
public record Routing(List<Router> routers, Map<String, Set<String>> subnetIds) {
  public static final Routing UNKNOWN = new Routing(List.of(), Map.of());

  /** Empty also if the subnet's router is another project's. */
  public List<Router> on(String subnetId) {
    return routers.stream().filter(router -> subnetsOf(router).contains(subnetId)).toList();
  }

  public Set<String> subnetsOf(Router router) {
    return subnetIds.getOrDefault(router.id(), Set.of());
  }
}
