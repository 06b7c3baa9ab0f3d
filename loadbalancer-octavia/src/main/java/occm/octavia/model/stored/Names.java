package occm.octavia.model.stored;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.Owner;

/**
 * The names of one owner's resources. This is a stored format, and all but the ownership tags is
 * upstream's.
 *
 * @param clusterId the UID of the Service {@code default/kubernetes}
 */
public record Names(String clusterName, String clusterId, Owner owner) {
  private static final int LONGEST = 255;
  private static final int UID_LENGTH = 36;
  private static final int IN_TREE_LENGTH = 32;
  private static final String DESCRIPTION_START = "Kubernetes external service ";
  private static final String FLOATING_IP_FOR = "Floating IP for ";

  /** The names of another owner in the same cluster. */
  public Names of(Owner other) {
    return new Names(clusterName, clusterId, other);
  }

  /** Also the tag that marks a load balancer or listener as used by the Service. */
  public String loadBalancer() {
    return cut(clusterPrefix() + owner.namespace() + "_" + owner.name());
  }

  public String clusterPrefix() {
    return Tags.USER_PREFIX + clusterName + "_";
  }

  public String inTreeLoadBalancer() {
    var name = "a" + owner.uid().replace("-", "");
    return name.substring(0, Math.min(name.length(), IN_TREE_LENGTH));
  }

  /** Whether this is {@link #loadBalancer()} under some cluster's name. */
  public boolean isLoadBalancerOfAnyCluster(String name) {
    return name.startsWith(Tags.USER_PREFIX)
        && name.endsWith("_" + owner.namespace() + "_" + owner.name());
  }

  /** The namespace in the name of some Service's load balancer. */
  public static Optional<String> namespaceInName(String loadBalancer) {
    var parts = loadBalancer.split("_", -1);
    return loadBalancer.startsWith(Tags.USER_PREFIX) && parts.length >= 5
        ? Optional.of(parts[parts.length - 2])
        : Optional.empty();
  }

  public static Optional<String> namespaceInDescription(String floatingIp) {
    var start = FLOATING_IP_FOR + DESCRIPTION_START;
    int slash = floatingIp.indexOf('/');
    return floatingIp.startsWith(start) && slash > 0
        ? Optional.of(floatingIp.substring(start.length(), slash))
        : Optional.empty();
  }

  public String description() {
    return descriptionPrefix() + clusterName;
  }

  /** The kind is {@code listener}, {@code pool} or {@code monitor}. */
  public static String child(String kind, int portIndex, String loadBalancer) {
    return cut(kind + "_" + portIndex + "_" + loadBalancer);
  }

  /** Whether this names such a child of any port, in the current or the in-tree format. */
  public static boolean isChild(String name, String kind, List<String> loadBalancers) {
    var parts = name.split("_", 3);
    if (parts.length < 3 || !parts[0].equals(kind)) {
      return false;
    }
    return parts[1].matches("\\d{1,5}")
        ? loadBalancers.stream()
            .anyMatch(parent -> name.equals(child(kind, Integer.parseInt(parts[1]), parent)))
        : loadBalancers.contains(parts[1]);
  }

  /** Renames a child that was made under another cluster name. Other names are unchanged. */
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
    return memberName.equals(node) || ("_" + memberName + "_").contains("_" + node + "_");
  }

  public String floatingIpDescription() {
    return floatingIpDescriptionOf(description());
  }

  public static String floatingIpDescriptionOf(String loadBalancerDescription) {
    return FLOATING_IP_FOR + loadBalancerDescription;
  }

  /** Under any cluster name, since a rename of the cluster leaves descriptions as they are. */
  public boolean describesFloatingIp(String description) {
    return description.startsWith(FLOATING_IP_FOR + descriptionPrefix());
  }

  public String securityGroup() {
    return cut("lb-sg-" + owner.uid() + "-" + owner.namespace() + "-" + owner.name());
  }

  /** The UID in the name of a security group that was made for a Service of this name. */
  public Optional<String> uidInSecurityGroup(String name) {
    var suffix = "-" + owner.namespace() + "-" + owner.name();
    boolean fits =
        name.startsWith("lb-sg-")
            && name.endsWith(suffix)
            && name.length() == "lb-sg-".length() + UID_LENGTH + suffix.length();
    return fits
        ? Optional.of(name.substring("lb-sg-".length(), name.length() - suffix.length()))
        : Optional.empty();
  }

  public String securityGroupDescription() {
    return "Security Group for " + owner.path() + " Service LoadBalancer in cluster " + clusterName;
  }

  public String clusterTag() {
    return Tags.CLUSTER_PREFIX + clusterId;
  }

  public String serviceTag() {
    return Tags.of(owner);
  }

  public boolean isTaggedOn(List<String> tags) {
    return tags.contains(serviceTag());
  }

  public List<String> ownershipTags() {
    return List.of(clusterTag(), serviceTag());
  }

  /** Replaces the ownership tags of any other cluster or Service. */
  public List<String> withOwnershipTags(List<String> tags) {
    return Tags.edit(tags, Tags::isOwnership, ownershipTags());
  }

  private String descriptionPrefix() {
    return DESCRIPTION_START + owner.path() + " from cluster ";
  }

  private static String cut(String name) {
    var bytes = name.getBytes(StandardCharsets.UTF_8);
    return bytes.length <= LONGEST ? name : new String(bytes, 0, LONGEST, StandardCharsets.UTF_8);
  }
}
