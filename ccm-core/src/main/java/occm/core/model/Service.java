package occm.core.model;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.net.IpFamily;

/**
 * A Service without what no controller reads.
 *
 * @param created to the second; {@link Instant#MAX} for a manifest that was never applied
 * @param annotations of other programs, only what is needed to notice a change or a misspelling
 * @param annotationBytes what all annotations, kept or not, use of {@link #MOST_ANNOTATION_BYTES}
 * @param condition the status condition of type {@link #READY_CONDITION}
 */
public record Service(
    ServiceName name,
    String uid,
    String resourceVersion,
    Instant created,
    boolean deleting,
    List<String> finalizers,
    Map<String, String> annotations,
    int annotationBytes,
    Spec spec,
    List<Ingress> ingress,
    Optional<Condition> condition) {

  public static final String FINALIZER = "service.kubernetes.io/load-balancer-cleanup";
  public static final String READY_CONDITION = "loadbalancer.openstack.org/Ready";

  /** The API server refuses a write that takes an object's annotations past this. */
  public static final int MOST_ANNOTATION_BYTES = 256 * 1024;

  /** A Service that has no other annotations than these. */
  public Service(
      ServiceName name,
      String uid,
      String resourceVersion,
      Instant created,
      boolean deleting,
      List<String> finalizers,
      Map<String, String> annotations,
      Spec spec,
      List<Ingress> ingress,
      Optional<Condition> condition) {
    this(
        name,
        uid,
        resourceVersion,
        created,
        deleting,
        finalizers,
        annotations,
        bytesOf(annotations),
        spec,
        ingress,
        condition);
  }

  /** As the API server counts: names and values, in UTF-8. */
  public static int bytesOf(Map<String, String> annotations) {
    return annotations.entrySet().stream()
        .mapToInt(
            entry -> (entry.getKey() + entry.getValue()).getBytes(StandardCharsets.UTF_8).length)
        .sum();
  }

  public record Spec(
      String type,
      String loadBalancerClass,
      List<ServicePort> ports,
      List<IpFamily> families,
      boolean prefersDualStack,
      List<String> sourceRanges,
      String loadBalancerIp,
      boolean clientIpAffinity,
      boolean localTraffic,
      int healthCheckNodePort,
      Map<String, String> selector) {

    /** The primary one. */
    public IpFamily family() {
      return families.getFirst();
    }

    /** Choosing other pods is no edit of the load balancer. */
    public Spec withoutSelector() {
      return new Spec(
          type,
          loadBalancerClass,
          ports,
          families,
          prefersDualStack,
          sourceRanges,
          loadBalancerIp,
          clientIpAffinity,
          localTraffic,
          healthCheckNodePort,
          Map.of());
    }
  }

  /** {@link ServiceClasses} says whether this controller is the one to give it one. */
  public boolean isOfTypeLoadBalancer() {
    return spec.type().equals("LoadBalancer");
  }

  public boolean hasFinalizer() {
    return finalizers.contains(FINALIZER);
  }

  public ObjectRef ref() {
    return new ObjectRef("v1", "Service", name.namespace(), name.name(), uid);
  }
}
