package occm.octavia.model.stored;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Invitation;
import occm.openstack.octavia.LoadBalancer;

/** The tags that record who owns a resource. */
public final class Tags {
  /** Upstream's tag: each Service that uses a resource adds its load balancer's name. */
  public static final String USER_PREFIX = "kube_service_";

  public static final String CLUSTER_PREFIX = "occm_cluster_";
  public static final String SERVICE_PREFIX = "occm_service_";
  public static final String KEEP = "occm_keep";

  /** On a load balancer, and its floating IP, that are to outlive their Service. */
  public static final String PROTECTED = "occm_protected";

  // In applied-tags, these say which kind of resource a tag was put on.
  public static final String ON_LOAD_BALANCER = "load-balancer:";
  public static final String ON_LISTENER = "listener:";
  public static final String ON_POOL = "pool:";

  private static final String SET_PREFIX = "occm_set_";
  private static final String NAMESPACE_PREFIX = "occm_namespace_";
  private static final String INVITES_PREFIX = "occm_invites_";

  // Neutron allows 50 tags on a resource, and the other tags need room.
  private static final int MOST_INVITES = 30;

  private Tags() {}

  /**
   * Marks a field as set by an annotation, in the same write as the field. Once the annotation is
   * removed, a marked field is reset. An unmarked field is left alone.
   */
  public static String marking(String field) {
    return SET_PREFIX + field.toLowerCase(Locale.ROOT);
  }

  public static boolean marksAField(String tag) {
    return tag.startsWith(SET_PREFIX);
  }

  /**
   * The load balancer's tag for a guest that asks for {@link #KEEP} or {@link #PROTECTED}. The tag
   * outlives the guest, so a group's Services can be deleted in any order.
   */
  public static String wishOf(Owner guest, String wish) {
    return wish + "_by_" + guest.uid();
  }

  public static boolean hasWish(List<String> tags, String wish) {
    return valuesAfter(wish + "_by_", tags).findAny().isPresent();
  }

  public static boolean isWish(String tag) {
    return hasWish(List.of(tag), KEEP) || hasWish(List.of(tag), PROTECTED);
  }

  /** Whether the load balancer is protected and its Service has left, so it can be adopted. */
  public static boolean isProtectedAndUnused(LoadBalancer root) {
    // A load balancer of the in-tree provider is not named after its host, so any user counts.
    Predicate<String> isOfHost =
        root.name().startsWith(USER_PREFIX)
            ? root.name()::equals
            : tag -> tag.startsWith(USER_PREFIX);
    return root.tags().contains(PROTECTED) && root.tags().stream().noneMatch(isOfHost);
  }

  /** The operator's tag that lets a namespace use a load balancer or floating IP. */
  public static String invitationOf(String namespace) {
    return "occm_share_" + namespace;
  }

  /** The tag with which {@code adopt --apply} lets this Service take over a load balancer. */
  public static String adoptionBy(Owner owner) {
    return "occm_adopt_" + owner.uid();
  }

  /** Records a floating IP's last namespace, for when the description does not show it. */
  public static List<String> withNamespace(List<String> tags, String namespace) {
    return edit(
        tags, tag -> tag.startsWith(NAMESPACE_PREFIX), List.of(NAMESPACE_PREFIX + namespace));
  }

  public static Optional<String> namespaceIn(List<String> tags) {
    return valuesAfter(NAMESPACE_PREFIX, tags).findFirst();
  }

  /** Copies a Service's share-with to the tags of a resource that outlives the Service. */
  public static List<String> withInvitation(List<String> tags, Invitation invitation) {
    var wanted = invitation.namespaces().stream().limit(MOST_INVITES);
    return edit(
        tags,
        tag -> tag.startsWith(INVITES_PREFIX),
        wanted.map(namespace -> INVITES_PREFIX + namespace).toList());
  }

  /** Whether the operator, or the Service that left the resource, lets this namespace use it. */
  public static boolean invite(List<String> tags, String namespace) {
    return tags.contains(invitationOf(namespace))
        || new Invitation(valuesAfter(INVITES_PREFIX, tags).toList()).includes(namespace);
  }

  public static boolean outliveTheService(List<String> tags) {
    return tags.contains(KEEP) || tags.contains(PROTECTED);
  }

  public static String of(Owner owner) {
    return SERVICE_PREFIX + owner.uid();
  }

  /** The tags that name a Service which uses the resource. */
  public static List<String> usersIn(List<String> tags) {
    return tags.stream().filter(tag -> tag.startsWith(USER_PREFIX)).toList();
  }

  /** Ignores case, as OpenStack's database does. */
  public static boolean isReserved(String tag) {
    var lower = tag.toLowerCase(Locale.ROOT);
    return lower.startsWith(USER_PREFIX) || lower.startsWith("occm_");
  }

  /** Whether the tag names the cluster or the Service that a resource was made for. */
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

  /** Keeps the order of the remaining tags, so that equal tags give an equal list. */
  public static List<String> edit(
      List<String> tags, Predicate<String> unwanted, Collection<String> wanted) {
    return Stream.concat(
            tags.stream().filter(tag -> wanted.contains(tag) || !unwanted.test(tag)),
            wanted.stream())
        .distinct()
        .toList();
  }

  private static Stream<String> valuesAfter(String prefix, List<String> tags) {
    return tags.stream()
        .filter(tag -> tag.startsWith(prefix))
        .map(tag -> tag.substring(prefix.length()));
  }
}
