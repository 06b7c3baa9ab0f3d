package occm.core.kube;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static occm.core.kube.Fields.text;

import io.fabric8.kubernetes.api.model.LoadBalancerStatus;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.ServiceStatus;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;

/**
 * Trims the API's Service to the record that controllers read. A manifest that was never applied
 * gets the defaults that the API server would give it.
 */
public final class ServiceRecords {
  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
  private static final List<String> OUR_PREFIXES =
      List.of(
          "loadbalancer.openstack.org/",
          "service.beta.kubernetes.io/openstack-",
          "service.beta.kubernetes.io/load-balancer-");
  private static final int LONGEST_FOREIGN_VALUE = 64;

  private ServiceRecords() {}

  public static Service from(io.fabric8.kubernetes.api.model.Service service) {
    var meta = service.getMetadata();
    var status = requireNonNullElseGet(service.getStatus(), ServiceStatus::new);
    var spec = spec(requireNonNullElseGet(service.getSpec(), ServiceSpec::new));
    return new Service(
        new ServiceName(requireNonNullElse(meta.getNamespace(), "default"), text(meta.getName())),
        text(meta.getUid()),
        text(meta.getResourceVersion()),
        Optional.ofNullable(meta.getCreationTimestamp()).map(Instant::parse).orElse(Instant.MAX),
        meta.getDeletionTimestamp() != null,
        List.copyOf(meta.getFinalizers()),
        annotations(meta.getAnnotations(), spec),
        Service.bytesOf(meta.getAnnotations()),
        spec,
        requireNonNullElseGet(status.getLoadBalancer(), LoadBalancerStatus::new)
            .getIngress()
            .stream()
            .map(i -> new Ingress(text(i.getIp()), text(i.getHostname()), text(i.getIpMode())))
            .toList(),
        status.getConditions().stream()
            .filter(condition -> Service.READY_CONDITION.equals(condition.getType()))
            .findFirst()
            .map(
                c ->
                    new Condition(text(c.getStatus()), text(c.getReason()), text(c.getMessage()))));
  }

  /**
   * Other annotations than ours matter only on a load balancer's Service: one may be a misspelling
   * of ours, and people change one to ask for a reconcile. A hash of a long value serves both.
   */
  private static Map<String, String> annotations(Map<String, String> all, Service.Spec spec) {
    var kept = new HashMap<String, String>();
    all.forEach(
        (name, written) -> {
          var value = text(written);
          if (OUR_PREFIXES.stream().anyMatch(name::startsWith)) {
            kept.put(name, value);
          } else if (spec.type().equals("LoadBalancer") && !name.equals(LAST_APPLIED)) {
            kept.put(
                name, value.length() <= LONGEST_FOREIGN_VALUE ? value : "hash " + value.hashCode());
          }
        });
    return Fields.shared(kept);
  }

  private static Service.Spec spec(ServiceSpec spec) {
    return new Service.Spec(
        requireNonNullElse(spec.getType(), "ClusterIP"),
        text(spec.getLoadBalancerClass()),
        spec.getPorts().stream()
            .map(
                port ->
                    new ServicePort(
                        text(port.getName()),
                        ServicePort.Protocol.valueOf(requireNonNullElse(port.getProtocol(), "TCP")),
                        requireNonNullElse(port.getPort(), 0),
                        requireNonNullElse(port.getNodePort(), 0)))
            .toList(),
        families(spec.getIpFamilies()),
        "PreferDualStack".equals(spec.getIpFamilyPolicy()),
        List.copyOf(spec.getLoadBalancerSourceRanges()),
        text(spec.getLoadBalancerIP()),
        "ClientIP".equals(spec.getSessionAffinity()),
        "Local".equals(spec.getExternalTrafficPolicy()),
        requireNonNullElse(spec.getHealthCheckNodePort(), 0),
        "LoadBalancer".equals(spec.getType()) ? Fields.shared(spec.getSelector()) : Map.of());
  }

  private static List<IpFamily> families(List<String> names) {
    return names.isEmpty()
        ? List.of(IpFamily.IPV4)
        : names.stream().map(name -> name.equals("IPv6") ? IpFamily.IPV6 : IpFamily.IPV4).toList();
  }
}
