package occm.core.kube;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static occm.core.kube.Fields.text;

import io.fabric8.kubernetes.api.model.LoadBalancerStatus;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.ServiceStatus;
import java.util.HashMap;
import java.util.List;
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

  private ServiceRecords() {}

  public static Service from(io.fabric8.kubernetes.api.model.Service service) {
    var meta = service.getMetadata();
    var status = requireNonNullElseGet(service.getStatus(), ServiceStatus::new);
    var annotations = new HashMap<>(meta.getAnnotations());
    annotations.remove(LAST_APPLIED);
    return new Service(
        new ServiceName(requireNonNullElse(meta.getNamespace(), "default"), text(meta.getName())),
        text(meta.getUid()),
        text(meta.getResourceVersion()),
        meta.getDeletionTimestamp() != null,
        List.copyOf(meta.getFinalizers()),
        Fields.shared(annotations),
        spec(requireNonNullElseGet(service.getSpec(), ServiceSpec::new)),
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

  private static Service.Spec spec(ServiceSpec spec) {
    return new Service.Spec(
        requireNonNullElse(spec.getType(), "ClusterIP"),
        text(spec.getLoadBalancerClass()),
        spec.getPorts().stream()
            .map(
                port ->
                    new ServicePort(
                        ServicePort.Protocol.valueOf(requireNonNullElse(port.getProtocol(), "TCP")),
                        requireNonNullElse(port.getPort(), 0),
                        requireNonNullElse(port.getNodePort(), 0)))
            .toList(),
        families(spec.getIpFamilies()),
        List.copyOf(spec.getLoadBalancerSourceRanges()),
        text(spec.getLoadBalancerIP()),
        "ClientIP".equals(spec.getSessionAffinity()),
        "Local".equals(spec.getExternalTrafficPolicy()),
        requireNonNullElse(spec.getHealthCheckNodePort(), 0));
  }

  private static List<IpFamily> families(List<String> names) {
    return names.isEmpty()
        ? List.of(IpFamily.IPV4)
        : names.stream().map(name -> name.equals("IPv6") ? IpFamily.IPV6 : IpFamily.IPV4).toList();
  }
}
