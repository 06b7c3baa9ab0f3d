package occm.core.kube;

import static occm.core.kube.Fields.text;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;
import occm.core.text.Shared;
import tools.jackson.databind.JsonNode;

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

  public static Service from(JsonNode service) {
    var meta = service.path("metadata");
    var spec = spec(service.path("spec"));
    var annotations = Fields.textMap(meta.path("annotations"));
    return new Service(
        new ServiceName(textOr("default", meta, "namespace"), text(meta, "name")),
        text(meta, "uid"),
        text(meta, "resourceVersion"),
        Fields.time(meta, "creationTimestamp").orElse(Instant.MAX),
        meta.hasNonNull("deletionTimestamp"),
        Fields.texts(meta.path("finalizers")),
        annotations(annotations, spec),
        Service.bytesOf(annotations),
        spec,
        service
            .at("/status/loadBalancer/ingress")
            .valueStream()
            .map(i -> new Ingress(text(i, "ip"), text(i, "hostname"), text(i, "ipMode")))
            .toList(),
        Fields.condition(service, Service.READY_CONDITION));
  }

  /**
   * Other annotations than ours matter only on a load balancer's Service: one may be a misspelling
   * of ours, and people change one to ask for a reconcile. A hash of a long value serves both.
   */
  private static Map<String, String> annotations(Map<String, String> all, Service.Spec spec) {
    var kept = new HashMap<String, String>();
    all.forEach(
        (name, value) -> {
          if (OUR_PREFIXES.stream().anyMatch(name::startsWith)) {
            kept.put(name, value);
          } else if (spec.type().equals("LoadBalancer") && !name.equals(LAST_APPLIED)) {
            kept.put(
                name, value.length() <= LONGEST_FOREIGN_VALUE ? value : "hash " + value.hashCode());
          }
        });
    return Fields.shared(kept);
  }

  private static Service.Spec spec(JsonNode spec) {
    var type = textOr("ClusterIP", spec, "type");
    return new Service.Spec(
        type,
        text(spec, "loadBalancerClass"),
        spec.path("ports")
            .valueStream()
            .map(
                port ->
                    new ServicePort(
                        text(port, "name"),
                        ServicePort.Protocol.valueOf(textOr("TCP", port, "protocol")),
                        port.path("port").intValue(0),
                        port.path("nodePort").intValue(0)))
            .toList(),
        families(Fields.texts(spec.path("ipFamilies"))),
        text(spec, "ipFamilyPolicy").equals("PreferDualStack"),
        Fields.texts(spec.path("loadBalancerSourceRanges")),
        text(spec, "loadBalancerIP"),
        text(spec, "sessionAffinity").equals("ClientIP"),
        text(spec, "externalTrafficPolicy").equals("Local"),
        spec.path("healthCheckNodePort").intValue(0),
        type.equals("LoadBalancer")
            ? Fields.shared(Fields.textMap(spec.path("selector")))
            : Map.of());
  }

  private static String textOr(String unset, JsonNode object, String field) {
    var text = text(object, field);
    return text.isEmpty() ? unset : Shared.text(text);
  }

  private static List<IpFamily> families(List<String> names) {
    return names.isEmpty()
        ? List.of(IpFamily.IPV4)
        : names.stream().map(name -> name.equals("IPv6") ? IpFamily.IPV6 : IpFamily.IPV4).toList();
  }
}
