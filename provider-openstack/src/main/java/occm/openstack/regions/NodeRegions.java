package occm.openstack.regions;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.node.NodePlanner;
import occm.openstack.instances.LabelValues;
import occm.openstack.instances.NovaInstances;
import occm.openstack.instances.ProviderId;
import occm.openstack.session.CloudRegion;

/**
 * Tells from a Node's own fields which region it is in.
 *
 * @param names the configured regions, with that of [Global] first
 */
public record NodeRegions(List<String> names) {
  public static NodeRegions of(List<CloudRegion> regions) {
    return new NodeRegions(regions.stream().map(CloudRegion::name).toList());
  }

  public boolean several() {
    return names.size() > 1;
  }

  /** Empty if its region is not configured, or has yet to be found. */
  public Optional<String> of(Node node) {
    var id = ProviderId.parse(node.providerId());
    if (id instanceof ProviderId.OfServer(var region, _) && !region.isEmpty()) {
      return Optional.of(region).filter(names::contains);
    }
    var labelled =
        names.stream().filter(name -> LabelValues.sanitise(name).equals(labelOf(node))).findFirst();
    boolean hasServer = id instanceof ProviderId.OfServer || id instanceof ProviderId.Unset;
    return labelled.or(() -> hasServer ? Optional.empty() : Optional.of(names.getFirst()));
  }

  /**
   * The region whose load balancers and router serve the Node. A Node from before cloud.conf named
   * any region has no label, and must not drop out of its pools while its server is searched for.
   */
  public Optional<String> serving(Node node) {
    boolean unlabelled =
        labelOf(node).isEmpty() && !namesRegion(node) && !node.hasTaint(Node.UNINITIALIZED_TAINT);
    return of(node).or(() -> unlabelled ? Optional.of(names.getFirst()) : Optional.empty());
  }

  /** Whether its provider ID does, so that a search is of no use. */
  static boolean namesRegion(Node node) {
    return ProviderId.parse(node.providerId()) instanceof ProviderId.OfServer id
        && !id.region().isEmpty();
  }

  /** Where the server was found outranks the standard labels, which users may edit. */
  static String labelOf(Node node) {
    return Stream.of(
            NovaInstances.FOUND_IN_LABEL, NodePlanner.REGION_LABEL, NodePlanner.BETA_REGION_LABEL)
        .map(label -> node.labels().getOrDefault(label, ""))
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse("");
  }
}
