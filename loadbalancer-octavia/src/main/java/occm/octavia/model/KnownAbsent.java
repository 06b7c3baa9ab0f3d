package occm.octavia.model;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.openstack.octavia.LoadBalancer;

/**
 * The IDs and names under which no load balancer need be sought, once the search by tag is done.
 */
public record KnownAbsent(Set<String> ids, Set<String> names) {
  public static final KnownAbsent NONE = new KnownAbsent(Set.of(), Set.of());

  /**
   * A load balancer keeps its tags until it has gone, since Octavia takes no change meanwhile. One
   * without tags was made by an earlier controller, so any whole list of the project has shown it.
   *
   * @param listed by ID, the names in the last such list
   */
  public static KnownAbsent afterDeleting(
      Optional<LoadBalancer> deleted, Names owner, Optional<Map<String, String>> listed) {
    if (deleted.filter(root -> owner.isTaggedOn(root.tags())).isEmpty()) {
      return NONE;
    }
    var id = deleted.get().id();
    var names = new HashSet<String>();
    listed.ifPresent(
        all -> {
          names.addAll(List.of(owner.loadBalancer(), owner.inTreeLoadBalancer()));
          all.entrySet().stream()
              .filter(other -> !other.getKey().equals(id))
              .forEach(other -> names.remove(other.getValue()));
        });
    return new KnownAbsent(Set.of(id), Set.copyOf(names));
  }
}
