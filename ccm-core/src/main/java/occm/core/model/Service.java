package occm.core.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.net.IpFamily;

/**
 * A Service without what no controller reads.
 *
 * @param condition the status condition of type {@link #READY_CONDITION}
 */
public record Service(
    ServiceName name,
    String uid,
    String resourceVersion,
    boolean deleting,
    List<String> finalizers,
    Map<String, String> annotations,
    Spec spec,
    List<Ingress> ingress,
    Optional<Condition> condition) {

  public static final String FINALIZER = "service.kubernetes.io/load-balancer-cleanup";
  public static final String READY_CONDITION = "loadbalancer.openstack.org/Ready";

  public record Spec(
      String type,
      String loadBalancerClass,
      List<ServicePort> ports,
      List<IpFamily> families,
      List<String> sourceRanges,
      String loadBalancerIp,
      boolean clientIpAffinity,
      boolean localTraffic,
      int healthCheckNodePort) {

    /** The primary one. */
    public IpFamily family() {
      return families.getFirst();
    }
  }

  public boolean wantsLoadBalancer() {
    return spec.type().equals("LoadBalancer") && spec.loadBalancerClass().isEmpty() && !deleting;
  }

  /** The controller of another class uses a finalizer of the same name. */
  public boolean needsController() {
    return wantsLoadBalancer() || (hasFinalizer() && spec.loadBalancerClass().isEmpty());
  }

  public boolean hasFinalizer() {
    return finalizers.contains(FINALIZER);
  }

  public ObjectRef ref() {
    return new ObjectRef("v1", "Service", name.namespace(), name.name(), uid);
  }
}
