package occm.octavia.faults.check;

import java.util.Optional;
import java.util.Set;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServicePort;

/** The checker's own reading of a Service. */
public record DesiredService(Service service) {
  static final String PREFIX = "loadbalancer.openstack.org/";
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

  String annotation(String name) {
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

  static Set<String> rangesOf(Item listener) {
    var allowed = listener.texts("allowed_cidrs");
    return allowed.isEmpty() ? Set.of(EVERYONE) : Set.copyOf(allowed);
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
    return port.protocol() == ServicePort.Protocol.TCP
            && annotation("x-forwarded-for").equals("true")
        ? "HTTP"
        : port.protocol().name();
  }

  String poolProtocol(ServicePort port) {
    return port.protocol() == ServicePort.Protocol.TCP && annotation("proxy-protocol").equals("v2")
        ? "PROXYV2"
        : listenerProtocol(port);
  }

  Optional<ServicePort> portServedBy(Item listener) {
    return service.spec().ports().stream()
        .filter(
            port ->
                listener.text("protocol").equals(listenerProtocol(port))
                    && listener.text("protocol_port").equals("" + port.port()))
        .findFirst();
  }

  boolean selects(Node node) {
    return isEligible(node)
        && (annotation("node-selector").isEmpty() || "true".equals(node.labels().get("edge")));
  }

  static boolean isEligible(Node node) {
    return !"true"
        .equals(node.labels().get("node.kubernetes.io/exclude-from-external-load-balancers"));
  }

  static String addressOf(Node node) {
    return node.addresses().getFirst().address();
  }
}
