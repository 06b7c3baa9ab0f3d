package occm.openstack.regions;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.route.Routes;
import occm.core.safety.ProjectCheck;
import occm.openstack.api.OpenStack;
import occm.openstack.instances.ReadyServerCheck;

/** The cluster as one region's controllers see it. A lone region sees all of it. */
public record RegionCluster(ClusterView whole, NodeRegions regions, OpenStack cloud) {
  /** With the Nodes that are known to be in the region. Only those may be written or deleted. */
  public ClusterView own() {
    return showing(node -> isThis(regions.of(node)));
  }

  /** With the Nodes that the region's load balancers and router serve. */
  public ClusterView served() {
    return showing(this::serves);
  }

  /** Asks Nova each time. */
  public ProjectCheck projectCheck(BooleanSupplier foundServer) {
    return regions.several()
        ? new RegionProjectCheck(served(), cloud, foundServer)
        : new ReadyServerCheck(whole, cloud);
  }

  public Routes routes(Routes router) {
    return regions.several() ? new RegionRoutes(router, whole, this::serves) : router;
  }

  private boolean serves(Node node) {
    return isThis(regions.serving(node));
  }

  private boolean isThis(Optional<String> region) {
    return region.equals(Optional.of(cloud.region()));
  }

  private ClusterView showing(Predicate<Node> nodes) {
    return regions.several() ? new FilteredCluster(whole, nodes, _ -> true) : whole;
  }
}
