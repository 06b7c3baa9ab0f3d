package occm.octavia.naming;

import java.nio.charset.StandardCharsets;
import java.util.List;
import occm.core.model.ServiceName;

/**
 * What one Service's resources are called. All but the stamps are upstream's.
 *
 * @param clusterId the UID of the Service {@code default/kubernetes}
 */
public record Names(String clusterName, String clusterId, ServiceName service, String uid) {
  private static final int LONGEST = 255;
  private static final int IN_TREE_LENGTH = 32;
  private static final String FLOATING_IP_FOR = "Floating IP for ";

  /** Also the tag that marks a load balancer or listener as used by the Service. */
  public String loadBalancer() {
    return cut(clusterPrefix() + service.namespace() + "_" + service.name());
  }

  public String clusterPrefix() {
    return Tags.USER_PREFIX + clusterName + "_";
  }

  public String inTreeLoadBalancer() {
    var name = "a" + uid.replace("-", "");
    return name.substring(0, Math.min(name.length(), IN_TREE_LENGTH));
  }

  /** Whether this is {@link #loadBalancer()} under some cluster's name. */
  public boolean isLoadBalancerOfAnyCluster(String name) {
    return name.startsWith(Tags.USER_PREFIX)
        && name.endsWith("_" + service.namespace() + "_" + service.name());
  }

  public String description() {
    return descriptionPrefix() + clusterName;
  }

  /** The kind is {@code listener}, {@code pool} or {@code monitor}. */
  public static String child(String kind, int portIndex, String loadBalancer) {
    return cut(kind + "_" + portIndex + "_" + loadBalancer);
  }

  /** Whether this names a child of that kind for any port, in today's format or the in-tree one. */
  public static boolean isChild(String name, String kind, String loadBalancer) {
    var parts = name.split("_", 3);
    if (parts.length < 3 || !parts[0].equals(kind)) {
      return false;
    }
    return parts[1].matches("\\d{1,5}")
        ? name.equals(child(kind, Integer.parseInt(parts[1]), loadBalancer))
        : parts[1].equals(loadBalancer);
  }

  /** The same name, unless it is a child's that was made under another cluster name. */
  public String underThisCluster(String name) {
    var parts = name.split("_", 3);
    return parts.length == 3 && isLoadBalancerOfAnyCluster(parts[2])
        ? cut(parts[0] + "_" + parts[1] + "_" + loadBalancer())
        : name;
  }

  public static String serialMember(String node, String address, int port) {
    return cut("member_" + node + "_" + address + "_" + port);
  }

  /** Whether a member's name, in any format that has been in use, is that of this Node. */
  public static boolean isMemberOf(String memberName, String node) {
    return ("_" + memberName + "_").contains("_" + node + "_");
  }

  public String floatingIpDescription() {
    return floatingIpDescriptionOf(description());
  }

  public static String floatingIpDescriptionOf(String loadBalancerDescription) {
    return FLOATING_IP_FOR + loadBalancerDescription;
  }

  /** Descriptions outlive a change of the cluster's name. */
  public boolean describesFloatingIp(String description) {
    return description.startsWith(FLOATING_IP_FOR + descriptionPrefix());
  }

  public String securityGroup() {
    return cut("lb-sg-" + uid + "-" + service.namespace() + "-" + service.name());
  }

  public String securityGroupDescription() {
    return "Security Group for " + service + " Service LoadBalancer in cluster " + clusterName;
  }

  public String clusterTag() {
    return Tags.CLUSTER_PREFIX + clusterId;
  }

  public String serviceTag() {
    return Tags.SERVICE_PREFIX + uid;
  }

  public List<String> stamps() {
    return List.of(clusterTag(), serviceTag());
  }

  private String descriptionPrefix() {
    return "Kubernetes external service " + service + " from cluster ";
  }

  private static String cut(String name) {
    var bytes = name.getBytes(StandardCharsets.UTF_8);
    return bytes.length <= LONGEST ? name : new String(bytes, 0, LONGEST, StandardCharsets.UTF_8);
  }
}
