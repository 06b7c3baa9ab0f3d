package occm.octavia.model;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tags that say whose a resource is. */
public final class Tags {
  /** Upstream's: each Service that uses a resource adds its load balancer's name. */
  public static final String USER_PREFIX = "kube_service_";

  public static final String CLUSTER_PREFIX = "occm_cluster_";
  public static final String SERVICE_PREFIX = "occm_service_";
  public static final String KEEP = "occm_keep";

  private Tags() {}

  public static String of(Owner owner) {
    return SERVICE_PREFIX + owner.uid();
  }

  /** Ignores case, as OpenStack's database does. */
  public static boolean isReserved(String tag) {
    var lower = tag.toLowerCase(Locale.ROOT);
    return lower.startsWith(USER_PREFIX) || lower.startsWith("occm_");
  }

  /** Whether it names the cluster or the Service that a resource was made for. */
  public static boolean isOwnership(String tag) {
    return tag.startsWith(CLUSTER_PREFIX) || tag.startsWith(SERVICE_PREFIX);
  }

  public static boolean hasOwnership(List<String> tags) {
    return tags.stream().anyMatch(Tags::isOwnership);
  }

  public static boolean namesAnotherCluster(List<String> tags, String clusterId) {
    var ours = CLUSTER_PREFIX + clusterId;
    return tags.stream().anyMatch(tag -> tag.startsWith(CLUSTER_PREFIX) && !tag.equals(ours));
  }

  public static boolean namesAService(List<String> tags) {
    return tags.stream().anyMatch(tag -> tag.startsWith(SERVICE_PREFIX));
  }

  public static List<String> add(List<String> tags, List<String> wanted) {
    return edit(tags, _ -> false, wanted);
  }

  /** Keeps the order of those that stay, so that equal tags give an equal list. */
  public static List<String> edit(
      List<String> tags, Predicate<String> unwanted, Collection<String> wanted) {
    return Stream.concat(
            tags.stream().filter(tag -> wanted.contains(tag) || !unwanted.test(tag)),
            wanted.stream())
        .distinct()
        .toList();
  }
}
