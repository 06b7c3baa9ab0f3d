package occm.octavia.faults.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.net.IpFamily;

/** The checker's own reading of a Service. */
public record DesiredService(Service service) {
  static final String PREFIX = "loadbalancer.openstack.org/";
  public static final String CERTIFICATE = "default-tls-container-ref";
  public static final String UNKNOWN_FLAVOR = "00000000-0000-4000-8000-000000000000";
  public static final String TLS_VERSION = "TLSv1.3";
  public static final String SNI = "sni-container-refs";
  public static final String FLOATING_IP = "floating-ip";
  public static final String RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
  public static final String UNKNOWN_PROVIDER = "missing";
  public static final String RENAMED = "renamed";
  public static final String AUTOSCALER_TAINT = "ToBeDeletedByClusterAutoscaler";

  /** A pod listens on its Service's port plus this. */
  public static final int POD_PORT_OFFSET = 8000;

  private static final String INTERNAL =
      "service.beta.kubernetes.io/openstack-internal-load-balancer";

  /** With its namespace, unless that is {@code default}. */
  public String name() {
    return service.name().toString().replaceFirst("^default/", "");
  }

  public String namespace() {
    return service.name().namespace();
  }

  /** As {@code namespace/name}, or empty. */
  public String group() {
    var group = annotation("group");
    return group.isEmpty() || group.contains("/") ? group : namespace() + "/" + group;
  }

  public boolean isInAnothersGroup() {
    return !group().isEmpty() && !group().startsWith(namespace() + "/");
  }

  String groupTag() {
    return "occm_group_" + group().replace('/', '_');
  }

  boolean invites(DesiredService other) {
    return List.of(other.namespace(), "*").contains(annotation("share-with"));
  }

  public boolean hasPodMembers() {
    return annotation("members").equals("pods");
  }

  /** Namespace and name, as they end the name of a resource. */
  String suffix(char separator) {
    return ("/" + service.name()).replace('/', separator);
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

  boolean isDualStack() {
    return annotation("dual-stack").equals("true") && service.spec().families().size() == 2;
  }

  boolean isProtected() {
    return annotation("deletion-protection").equals("true");
  }

  boolean hasConflict() {
    return new Conflicts(this).exist();
  }

  /** Empty if any address will do. */
  String requestedAddress() {
    var pinned = annotation(FLOATING_IP);
    return pinned.isEmpty() ? service.spec().loadBalancerIp() : pinned;
  }

  List<DesiredPort> ports() {
    return service.spec().ports().stream().map(port -> new DesiredPort(this, port)).toList();
  }

  List<Integer> tcpPorts() {
    return ports().stream().filter(DesiredPort::isTcp).map(DesiredPort::number).toList();
  }

  /** The references of the secrets that its listeners need. */
  public List<String> certificates() {
    return ports().stream()
        .flatMap(port -> Stream.of(port.certificate(), port.tlsSetting(SNI)))
        .filter(reference -> !reference.isEmpty())
        .distinct()
        .toList();
  }

  /** A name without a slash has the usual prefix. */
  public String annotation(String name) {
    return service.annotations().getOrDefault(name.contains("/") ? name : PREFIX + name, "");
  }

  boolean isInternal() {
    return "true".equalsIgnoreCase(service.annotations().get(INTERNAL));
  }

  /** Upstream's controller would read it as public. */
  boolean isInternalMisspelt() {
    return isInternal() && !service.annotations().get(INTERNAL).equals("true");
  }

  boolean isRestricted() {
    return ports().stream().anyMatch(DesiredPort::isRestricted);
  }

  public boolean isRestrictedThroughout() {
    return ports().stream().allMatch(DesiredPort::isRestricted);
  }

  static IpFamily familyOf(String address) {
    return address.contains(":") ? IpFamily.IPV6 : IpFamily.IPV4;
  }

  String balancerName() {
    return "kube_service_kubernetes" + suffix('_');
  }

  public String inTreeName() {
    return ("a" + uid().replace("-", "")).substring(0, 32);
  }

  /** Whether a load balancer or floating IP was made for a Service of this name. */
  boolean isDescribedBy(Item item) {
    if (item.text("name").equals(RENAMED)) {
      // Without its name, it does not pass to a later Service of that name.
      return item.texts("tags").contains("occm_service_" + uid());
    }
    var description = item.text("description");
    return description.contains(" " + service.name() + " ") || description.endsWith(inTreeName());
  }

  /** For a listener or a pool. */
  boolean names(Item child) {
    return child.text("name").endsWith(suffix('_')) || child.text("name").contains(inTreeName());
  }

  /** Whatever the listener's protocol is. */
  Optional<DesiredPort> portAt(Item listener) {
    boolean udp = listener.text("protocol").equals("UDP");
    return ports().stream()
        .filter(
            port ->
                udp != port.isTcp() && listener.text("protocol_port").equals("" + port.number()))
        .findFirst();
  }

  Optional<DesiredPort> portServedBy(Item listener) {
    return portAt(listener)
        .filter(port -> listener.text("protocol").equals(port.listenerProtocol()));
  }

  /** Whether kube-proxy's health check tells which members have pods. */
  boolean hasHealthCheckPort() {
    return service.spec().localTraffic() && !hasPodMembers();
  }

  boolean selects(Node node) {
    return annotation("node-selector").isEmpty() || "true".equals(node.labels().get("edge"));
  }

  static boolean isEligible(Node node) {
    return !isExcluded(node) && !node.hasTaint(AUTOSCALER_TAINT);
  }

  static boolean isExcluded(Node node) {
    return "true"
        .equals(node.labels().get("node.kubernetes.io/exclude-from-external-load-balancers"));
  }

  /** A dual-stack Node lists its IPv6 address last. */
  static String addressOf(Node node, IpFamily family) {
    return family == IpFamily.IPV6 ? node.addresses().getLast().address() : addressOf(node);
  }

  static String addressOf(Node node) {
    return node.addresses().getFirst().address();
  }
}
