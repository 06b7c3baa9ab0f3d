package occm.octavia.region;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.problem.Reason;
import occm.core.service.ServiceController;
import occm.octavia.model.stored.StateAnnotation;

/** What a Service says about its region, and copies of it for one region's engine. */
public record RegionFields(Service service) {
  public static final String REGION = "loadbalancer.openstack.org/region";
  static final String RECREATE = "loadbalancer.openstack.org/recreate";
  static final String PROTECTION = "loadbalancer.openstack.org/deletion-protection";

  String text(String annotation) {
    return service.annotations().getOrDefault(annotation, "").strip();
  }

  boolean isPublished() {
    return !service.ingress().isEmpty();
  }

  /** Whether a controller may have made something for it before any region was saved. */
  boolean hasHistory() {
    Predicate<Condition> isOfAnAttempt =
        last ->
            !last.equals(ServiceController.TAKEN_UP)
                && !last.reason().equals(Reason.UNKNOWN_REGION.toString());
    return isPublished()
        || !text(StateAnnotation.ADDRESS.annotation()).isEmpty()
        || !text(StateAnnotation.BOUND_TO.annotation()).isEmpty()
        || service.condition().filter(isOfAnAttempt).isPresent();
  }

  /** What stands for its load balancer in {@code recreate} while the cloud shows none. */
  String lastKnownId() {
    var id = text(StateAnnotation.LOAD_BALANCER_ID.annotation());
    return id.isEmpty() && isPublished()
        ? service.ingress().getFirst().ip() + service.ingress().getFirst().hostname()
        : id;
  }

  /** {@code recreate} asks for a move, so it must not rebuild the load balancer where it is. */
  public Service withoutRecreate() {
    return without(Set.of(RECREATE), service.ingress(), service.condition());
  }

  /** As it will be once it has left this load balancer. */
  public Service afterLeaving(String loadBalancerId) {
    return without(stateOf(loadBalancerId), List.of(), Optional.empty());
  }

  /**
   * The annotations that describe it. Another load-balancer-id is the user's, for the new region.
   */
  Set<String> stateOf(String loadBalancerId) {
    return Stream.of(StateAnnotation.values())
        .filter(
            name ->
                name != StateAnnotation.LOAD_BALANCER_ID
                    || text(name.annotation()).equalsIgnoreCase(loadBalancerId))
        .map(StateAnnotation::annotation)
        .collect(toSet());
  }

  private Service without(Set<String> names, List<Ingress> ingress, Optional<Condition> condition) {
    var annotations = new HashMap<>(service.annotations());
    annotations.keySet().removeAll(names);
    return new Service(
        service.name(),
        service.uid(),
        service.resourceVersion(),
        service.created(),
        service.deleting(),
        service.finalizers(),
        annotations,
        service.annotationBytes(),
        service.spec(),
        ingress,
        condition);
  }
}
