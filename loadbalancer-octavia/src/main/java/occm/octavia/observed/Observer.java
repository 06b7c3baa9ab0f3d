package occm.octavia.observed;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import occm.openstack.octavia.LoadBalancer;

/** Gathers what may be a Service's. It decides nothing. */
public final class Observer {
  private final Cloud cloud;

  public Observer(Cloud cloud) {
    this.cloud = cloud;
  }

  public Observed observe(Subject subject, CloudReads reads) {
    var version = cloud.octavia().version();
    var loadBalancers =
        candidates(subject, reads, Capabilities.hasTags(version)).stream()
            .map(
                found ->
                    found.isPending() && isStampedFor(subject, found)
                        ? new ObservedLoadBalancer(found, List.of(), List.of())
                        : reads.withChildren(found))
            .toList();
    // Ports serve the security group, and the members' word on whose an unstamped resource is.
    boolean needsPorts =
        (subject.clusterSettings().manageGroups() && subject.service().wantsLoadBalancer())
            || loadBalancers.stream()
                .anyMatch(
                    found ->
                        !isStampedFor(subject, found.root())
                            && !subject.isBoundTo(found.root().id()));
    return new Observed(
        version,
        cloud.extensions().has("standard-attr-tag"),
        loadBalancers,
        reads.floatingIps(),
        reads.groupsNamed(subject.names().securityGroup()),
        needsPorts ? cloud.portIndex().covering(subject.nodes()) : PortView.EMPTY);
  }

  private static Collection<LoadBalancer> candidates(
      Subject subject, CloudReads reads, boolean hasTags) {
    var names = subject.names();
    var found = new LinkedHashMap<String, LoadBalancer>();
    Consumer<LoadBalancer> add = loadBalancer -> found.putIfAbsent(loadBalancer.id(), loadBalancer);
    if (hasTags) {
      reads.taggedWithAny(List.of(names.loadBalancer(), names.serviceTag())).forEach(add);
    }
    var control = subject.settings().control();
    var ids = new ArrayList<>(List.of(control.loadBalancerId(), control.adopt()));
    ids.addAll(subject.boundTo());
    for (var id : ids) {
      if (!id.isEmpty() && !found.containsKey(id)) {
        reads.loadBalancer(id).ifPresent(add);
      }
    }
    // Older controllers left no tags, but a load balancer of the Service's own has no such twin.
    if (!hasTags
        || found.values().stream()
            .noneMatch(
                known ->
                    isStampedFor(subject, known)
                        || (subject.isBoundTo(known.id())
                            && known.name().equals(names.loadBalancer())))) {
      reads.named(names.loadBalancer()).forEach(add);
      reads.named(names.inTreeLoadBalancer()).forEach(add);
    }
    return found.values();
  }

  private static boolean isStampedFor(Subject subject, LoadBalancer loadBalancer) {
    return loadBalancer.tags().contains(subject.names().serviceTag());
  }
}
