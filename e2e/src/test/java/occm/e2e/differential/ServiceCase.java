package occm.e2e.differential;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One Service in one {@link RandomEnvironment}.
 *
 * @param host the Service whose load balancer it shares
 */
record ServiceCase(RandomEnvironment environment, Service service, Optional<String> host) {
  static final String PREFIX = "loadbalancer.openstack.org/";
  static final String INTERNAL = "service.beta.kubernetes.io/openstack-internal-load-balancer";
  static final String RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";

  String name() {
    return service.getMetadata().getName();
  }

  ServiceSpec spec() {
    return service.getSpec();
  }

  /** The annotation, or else the key of cloud.conf with the same name, or else empty. */
  String setting(String name) {
    return service
        .getMetadata()
        .getAnnotations()
        .getOrDefault(
            name.contains("/") ? name : PREFIX + name, environment.config.getOrDefault(name, ""));
  }

  boolean has(String name) {
    return !setting(name).isEmpty() && !setting(name).equals("false");
  }

  boolean isIpv6() {
    return spec().getIpFamilies().getFirst().equals("IPv6");
  }

  boolean isLocal() {
    return "Local".equals(spec().getExternalTrafficPolicy());
  }

  boolean isSerial() {
    return environment.isOn("provider-requires-serial-api-calls");
  }

  boolean hasRanges() {
    return has(RANGES) || !spec().getLoadBalancerSourceRanges().isEmpty();
  }

  boolean hasNodePorts() {
    return spec().getPorts().getFirst().getNodePort() != null;
  }

  /** Empty unless a setting names it. */
  String memberSubnet() {
    return Stream.of(
            setting("member-subnet-id"),
            environment.config.getOrDefault("subnet-id", ""),
            setting("subnet-id"),
            setting("class").equals("placed") ? environment.ids.privateSubnetId() : "")
        .filter(id -> !id.isEmpty())
        .findFirst()
        .orElse("");
  }

  boolean hasOnlyTcp() {
    return spec().getPorts().stream().map(ServicePort::getProtocol).allMatch("TCP"::equals);
  }

  @Override
  public String toString() {
    return "%s %s %s local=%s ranges=%s ip=%s nodePorts=%s host=%s %s"
        .formatted(
            name(),
            spec().getPorts().stream().map(ServicePort::getName).toList(),
            spec().getIpFamilies(),
            isLocal(),
            spec().getLoadBalancerSourceRanges(),
            spec().getLoadBalancerIP(),
            spec().getAllocateLoadBalancerNodePorts(),
            host.orElse(""),
            service.getMetadata().getAnnotations().toString().replace(PREFIX, ""));
  }
}
