package occm.octavia.ownership;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.step.Ref;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * What an owner may do on one load balancer.
 *
 * @param evidence why the load balancer is the host's, or why a guest's listeners are its own
 * @param listeners the owner's listeners
 * @param strayPools the owner's pools that no listener uses
 * @param ownNames the owner's name in the cloud, and the one that it had under an earlier cluster
 *     name
 * @param namesakeListeners listeners that have the owner's name but belong to someone else
 * @param uninvited present if the owner's namespace may add nothing to the load balancer
 */
public record Claim(
    ObservedLoadBalancer observed,
    Role role,
    Optional<Evidence> evidence,
    List<Listener> listeners,
    List<ObservedPool> strayPools,
    List<String> ownNames,
    List<Listener> namesakeListeners,
    Optional<Uninvited> uninvited) {

  public enum Role {
    /** The load balancer was made for this owner. */
    HOST,
    /** The owner may manage its own listeners there, and no more. */
    GUEST,
    /** The load balancer bears the owner's name, but is someone else's. */
    FOREIGN
  }

  static Claim foreign(ObservedLoadBalancer found, Optional<Uninvited> uninvited) {
    var none = List.<Listener>of();
    return new Claim(
        found, Role.FOREIGN, Optional.empty(), none, List.of(), List.of(), none, uninvited);
  }

  public LoadBalancer loadBalancer() {
    return observed.root();
  }

  public String id() {
    return observed.root().id();
  }

  public Ref ref() {
    return new Ref.Existing(id());
  }

  public List<String> tags() {
    return observed.root().tags();
  }

  public boolean hasVipPort(String portId) {
    return !portId.isEmpty() && loadBalancer().vipPortId().equals(portId);
  }

  public Optional<Listener> listenerOn(ListenerKey key) {
    return listeners.stream().filter(one -> ListenerKey.of(one).equals(key)).findFirst();
  }

  public Optional<ObservedPool> poolOf(Listener listener) {
    return observed.poolOf(listener);
  }

  public Optional<ObservedPool> poolOn(ListenerKey key) {
    return listenerOn(key).flatMap(this::poolOf);
  }

  public List<Member> membersOn(ListenerKey key) {
    return poolOn(key).map(ObservedPool::members).orElse(List.of());
  }

  /** The pools of the owner's listeners. */
  public Stream<ObservedPool> pools() {
    return listeners.stream().flatMap(listener -> poolOf(listener).stream());
  }

  public boolean isHost() {
    return role == Role.HOST;
  }

  public boolean isGuest() {
    return role == Role.GUEST;
  }

  public boolean isOf(Group group) {
    return tags().contains(group.tag());
  }

  /** Whether the owner's listeners came here through a group, and not through an ID. */
  boolean joinedByGroup() {
    return listeners.stream().flatMap(listener -> listener.tags().stream()).anyMatch(Group::isTag);
  }

  /** Whether the owner is uninvited, and has no listener there to keep or to adopt. */
  public boolean isRefused() {
    return uninvited.isPresent() && listeners.isEmpty() && namesakeListeners.isEmpty();
  }

  /** Whether a listener, a pool or a tag shows that the owner uses the load balancer. */
  public boolean hasTracesOf(Names names) {
    var tags = tags();
    return !listeners.isEmpty()
        || !strayPools.isEmpty()
        || !Collections.disjoint(tags, ownNames)
        || names.isTaggedOn(tags);
  }

  /** Whether this cluster's controller made the load balancer, for a Service that has left it. */
  public boolean hasLostItsHost(Names names) {
    var root = loadBalancer();
    boolean madeHere =
        Tags.hasOwnership(root.tags())
            ? root.tags().contains(names.clusterTag())
            : root.name().startsWith(names.clusterPrefix());
    return madeHere && !Tags.namesAService(root.tags());
  }

  public boolean isProvedBy(Evidence... any) {
    return evidence.filter(List.of(any)::contains).isPresent();
  }

  public List<Member> members() {
    return observed.membersOf(listeners);
  }

  /** The provisioning statuses of the owner's listeners, pools, members and monitors. */
  public Set<String> childStatuses() {
    var statuses = new HashSet<String>();
    listeners.forEach(listener -> statuses.add(listener.provisioningStatus()));
    for (var pool : pools().toList()) {
      statuses.add(pool.pool().provisioningStatus());
      pool.members().forEach(member -> statuses.add(member.provisioningStatus()));
      pool.monitor().ifPresent(monitor -> statuses.add(monitor.provisioningStatus()));
    }
    return statuses;
  }

  public List<Listener> otherListeners() {
    return observed.listeners().stream().filter(listener -> !listeners.contains(listener)).toList();
  }

  /** The other Services, by tag. Upstream tags a guest's listeners before the load balancer. */
  public List<String> otherUsers() {
    return Stream.concat(
            tags().stream().filter(tag -> !ownNames.contains(tag)),
            otherListeners().stream().flatMap(listener -> listener.tags().stream()))
        .filter(tag -> tag.startsWith(Tags.USER_PREFIX))
        .distinct()
        .sorted()
        .toList();
  }
}
