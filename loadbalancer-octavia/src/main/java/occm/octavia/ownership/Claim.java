package occm.octavia.ownership;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.octavia.naming.Tags;
import occm.octavia.observed.ObservedLoadBalancer;
import occm.octavia.observed.ObservedPool;
import occm.octavia.observed.Subject;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * A Service's standing on one load balancer.
 *
 * @param evidence why it is the owner; for a guest, why its listeners are its own
 * @param listeners the Service's own
 * @param strayPools the Service's pools that no listener uses
 * @param ownNames its name, and the one that it had under an earlier cluster name
 * @param namesakeListeners those that bear its name but are someone else's
 */
public record Claim(
    ObservedLoadBalancer observed,
    Role role,
    Optional<Evidence> evidence,
    List<Listener> listeners,
    List<ObservedPool> strayPools,
    List<String> ownNames,
    List<Listener> namesakeListeners) {

  public enum Role {
    HOST,
    /** It may manage its own listeners there, and no more. */
    GUEST,
    /** The load balancer bears the Service's name, but is someone else's. */
    FOREIGN
  }

  public LoadBalancer loadBalancer() {
    return observed.root();
  }

  public String id() {
    return observed.root().id();
  }

  public boolean isOwner() {
    return role == Role.HOST;
  }

  /** Whether the user has asked for it to be rebuilt, and it is the Service's alone. */
  public boolean isToBeRecreated(Subject subject) {
    return isOwner()
        && subject.settings().control().recreate().equals(id())
        && otherUsers().isEmpty();
  }

  public List<Member> members() {
    return observed.membersOf(listeners);
  }

  public List<Listener> otherListeners() {
    return observed.listeners().stream().filter(listener -> !listeners.contains(listener)).toList();
  }

  /** The other Services on it, by their tags. Upstream tags a joiner's listeners first. */
  public List<String> otherUsers() {
    return Stream.concat(
            loadBalancer().tags().stream().filter(tag -> !ownNames.contains(tag)),
            otherListeners().stream().flatMap(listener -> listener.tags().stream()))
        .filter(tag -> tag.startsWith(Tags.USER_PREFIX))
        .distinct()
        .sorted()
        .toList();
  }
}
