package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Condition;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;

/** The checker's own reading of a Service. */
public record DesiredService(Service service) {
  static final String PREFIX = "loadbalancer.openstack.org/";
  public static final String CERTIFICATE = "default-tls-container-ref";
  public static final String UNKNOWN_FLAVOR = "00000000-0000-4000-8000-000000000000";
  static final String EVERYONE = "0.0.0.0/0";
  private static final String INTERNAL =
      "service.beta.kubernetes.io/openstack-internal-load-balancer";

  String name() {
    return service.name().name();
  }

  String uid() {
    return service.uid();
  }

  boolean isWanted() {
    return !service.deleting() && service.spec().type().equals("LoadBalancer");
  }

  boolean isPaused() {
    return annotation("mode").equals("paused");
  }

  public boolean isIpv6() {
    return service.spec().family() == IpFamily.IPV6;
  }

  /** Of its condition, or empty. */
  public String reason() {
    return service.condition().map(Condition::reason).orElse("");
  }

  List<Integer> tcpPorts() {
    return service.spec().ports().stream()
        .filter(port -> port.protocol() == ServicePort.Protocol.TCP)
        .map(ServicePort::port)
        .toList();
  }

  public String annotation(String name) {
    return service.annotations().getOrDefault(PREFIX + name, "");
  }

  boolean isInternal() {
    return "true".equalsIgnoreCase(service.annotations().get(INTERNAL));
  }

  /** Upstream's controller would read it as public. */
  boolean isInternalMisspelt() {
    return isInternal() && !service.annotations().get(INTERNAL).equals("true");
  }

  boolean isRestricted() {
    return !service.spec().sourceRanges().isEmpty();
  }

  Set<String> ranges() {
    return isRestricted() ? Set.copyOf(service.spec().sourceRanges()) : Set.of(EVERYONE);
  }

  /** Those of the VIP's family. */
  Set<String> rangesOn(Item balancer) {
    return ranges().stream()
        .filter(range -> !isRestricted() || range.contains(":") == balancer.hasIpv6Vip())
        .collect(toSet());
  }

  static Set<String> rangesOf(Item listener) {
    var allowed = listener.texts("allowed_cidrs");
    return allowed.isEmpty() || allowed.contains("::/0") ? Set.of(EVERYONE) : Set.copyOf(allowed);
  }

  String balancerName() {
    return "kube_service_kubernetes_default_" + name();
  }

  public String inTreeName() {
    return ("a" + uid().replace("-", "")).substring(0, 32);
  }

  /** Whether a load balancer or floating IP was made for a Service of this name. */
  boolean isDescribedBy(Item item) {
    var description = item.text("description");
    return description.contains(" default/" + name() + " ") || description.endsWith(inTreeName());
  }

  /** For a listener or a pool. */
  boolean names(Item child) {
    return child.text("name").endsWith("_default_" + name())
        || child.text("name").contains(inTreeName());
  }

  String listenerProtocol(ServicePort port) {
    if (port.protocol() != ServicePort.Protocol.TCP) {
      return port.protocol().name();
    }
    if (!annotation(CERTIFICATE).isEmpty()) {
      return "TERMINATED_HTTPS";
    }
    return annotation("x-forwarded-for").equals("true") ? "HTTP" : "TCP";
  }

  String poolProtocol(ServicePort port) {
    return port.protocol() == ServicePort.Protocol.TCP && annotation("proxy-protocol").equals("v2")
        ? "PROXYV2"
        : listenerProtocol(port).replace("TERMINATED_HTTPS", "HTTP");
  }

  /** Whatever the listener's protocol is. */
  Optional<ServicePort> portAt(Item listener) {
    boolean udp = listener.text("protocol").equals("UDP");
    return service.spec().ports().stream()
        .filter(
            port ->
                udp == (port.protocol() == ServicePort.Protocol.UDP)
                    && listener.text("protocol_port").equals("" + port.port()))
        .findFirst();
  }

  Optional<ServicePort> portServedBy(Item listener) {
    return portAt(listener)
        .filter(port -> listener.text("protocol").equals(listenerProtocol(port)));
  }

  boolean selects(Node node) {
    return isEligible(node)
        && (annotation("node-selector").isEmpty() || "true".equals(node.labels().get("edge")));
  }

  static boolean isEligible(Node node) {
    return !"true"
        .equals(node.labels().get("node.kubernetes.io/exclude-from-external-load-balancers"));
  }

  /** A dual-stack Node lists its IPv6 address last. */
  String memberAddress(Node node) {
    return isIpv6() ? node.addresses().getLast().address() : addressOf(node);
  }

  static String addressOf(Node node) {
    return node.addresses().getFirst().address();
  }
}
