package occm.octavia.ownership;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import occm.core.safety.Mode;
import occm.octavia.model.Capabilities;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.Request;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim.Role;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Pool;

/**
 * Decides an owner's claim on each load balancer. Annotations only say where to look: the proof is
 * a tag, a name, the members, or an address in the status.
 */
public record Ownership(Request request, Observed observed, Answers answers) {
  public Claim claimOn(ObservedLoadBalancer found) {
    var root = found.root();
    var names = request.names();
    boolean inTree = root.name().equals(names.inTreeLoadBalancer());
    boolean named = root.name().equals(names.loadBalancer());
    boolean ofAnyCluster = names.isLoadBalancerOfAnyCluster(root.name());
    boolean takesOver = isToAdopt(root) && Tags.isProtectedAndUnused(root);
    if (!inTree
        && !named
        && !(ofAnyCluster && leadsTo(root))
        && !names.isTaggedOn(root.tags())
        && !takesOver) {
      return asGuest(found);
    }
    var evidence =
        inTree
            ? Optional.of(Evidence.SERVICE_UID)
            : evidence(root.tags(), root, found.members(), true);
    if (evidence.isEmpty()) {
      return Claim.foreign(found, Optional.empty());
    }
    if (takesOver && !names.isTaggedOn(root.tags()) && !isMarked(root)) {
      var uninvited = new Invitations(request, observed, answers).to(found);
      if (uninvited.isPresent()) {
        return Claim.foreign(found, uninvited);
      }
    }
    var ownNames =
        !named && (inTree || ofAnyCluster)
            ? List.of(names.loadBalancer(), root.name())
            : List.of(names.loadBalancer());
    var own =
        found.listeners().stream()
            .filter(listener -> isHostsListener(listener, root, ownNames))
            .toList();
    var strays = strayPools(found, ownNames);
    return new Claim(
        found, Role.HOST, evidence, own, strays, ownNames, List.of(), Optional.empty());
  }

  /**
   * The security groups of an earlier Service of this name, as before a restore. A group is ours if
   * that Service's tag is on what the owner claims, or if our Nodes have the group.
   */
  public List<SecurityGroup> formerGroups(Claims claims) {
    var tags = new HashSet<String>();
    for (var claim : claims.all()) {
      claim.listeners().forEach(listener -> tags.addAll(listener.tags()));
      tags.addAll(claim.isHost() ? claim.tags() : List.of());
    }
    boolean claimsAny =
        !request.spec().target().adopt().isEmpty()
            || claims.all().stream()
                .anyMatch(claim -> claim.isHost() || !claim.listeners().isEmpty());
    var former = new ArrayList<SecurityGroup>();
    for (var group : observed.namesakeGroups()) {
      var uid = request.names().uidInSecurityGroup(group.name()).orElseThrow();
      boolean onOurNodes =
          observed.ports().ofAll(request.nodes()).anyMatch(port -> port.isIn(group.id()));
      if (claimsAny && (onOurNodes || tags.contains(Tags.SERVICE_PREFIX + uid))) {
        former.add(group);
      }
    }
    return former;
  }

  public boolean statusHoldsAddressOf(LoadBalancer root) {
    var status = request.status();
    return root.vipAddresses().stream()
            .anyMatch(vip -> status.holds(vip) && !isAnothersVip(vip, root))
        || observed
            .floatingIpOn(root)
            .filter(ip -> status.holds(ip.floatingIpAddress()))
            .isPresent();
  }

  /** No Service can leave a load balancer in ERROR, so it counts as unused if all are leaving. */
  public boolean hasNoOtherUser(Claim claim) {
    var leaving =
        request
            .peers()
            .filter(Cluster.Peer::leaving)
            .map(peer -> request.names().of(peer.owner()).loadBalancer());
    return claim.otherUsers().isEmpty()
        || (claim.loadBalancer().isInError()
            && leaving.collect(toSet()).containsAll(claim.otherUsers()));
  }

  /** Whether each other user of the load balancer is a Service of the owner's group that agrees. */
  public boolean allAgree(Claim claim, Predicate<Cluster.Peer> agrees) {
    var group = request.options().group();
    Predicate<Cluster.Peer> inGroup = peer -> group.isPresent() && peer.group().equals(group);
    return claim.otherUsers().stream()
        .allMatch(user -> request.peerWith(List.of(user)).filter(inGroup.and(agrees)).isPresent());
  }

  /** Empty if the members show that no other cluster is served through them. */
  public Optional<String> whyInUse(List<Member> members, LoadBalancer root) {
    return FormerMembers.whyInUse(members, root, request.nodes(), answers);
  }

  /** A Service can choose its own VIP, and two networks can have the same private address. */
  private boolean isAnothersVip(String vip, LoadBalancer root) {
    return observed.loadBalancers().stream()
        .map(ObservedLoadBalancer::root)
        .anyMatch(
            own ->
                !own.id().equals(root.id())
                    && request.names().isTaggedOn(own.tags())
                    && own.vipAddresses().contains(vip));
  }

  private Claim asGuest(ObservedLoadBalancer found) {
    var root = found.root();
    var names = request.names();
    var ownNames = new LinkedHashSet<>(List.of(names.loadBalancer()));
    var own = new ArrayList<Listener>();
    var namesakes = new ArrayList<Listener>();
    var evidence = new ArrayList<Evidence>();
    for (var listener : found.listeners()) {
      boolean bearsName =
          names.isTaggedOn(listener.tags()) || bearsName(listener, List.of(names.loadBalancer()));
      var formerNames =
          listener.tags().stream()
              .filter(tag -> leadsTo(root) && names.isLoadBalancerOfAnyCluster(tag))
              .toList();
      if (!bearsName && formerNames.isEmpty()) {
        continue;
      }
      // Guests from every cluster publish the same address, so the address is no proof of owning a
      // listener that has another cluster's name.
      var proof = evidence(listener.tags(), root, found.membersOf(List.of(listener)), bearsName);
      if (proof.isPresent()) {
        own.add(listener);
        ownNames.addAll(formerNames);
        evidence.add(proof.get());
      } else if (bearsName) {
        namesakes.add(listener);
      }
    }
    var all = List.copyOf(ownNames);
    boolean present = namesakes.isEmpty() && (!own.isEmpty() || leadsTo(root));
    var weakest = evidence.stream().max(Comparator.naturalOrder());
    var strays = present ? strayPools(found, all) : List.<ObservedPool>of();
    var uninvited =
        request.deleting()
            ? Optional.<Uninvited>empty()
            : new Invitations(request, observed, answers).to(found);
    return new Claim(found, Role.GUEST, weakest, own, strays, all, namesakes, uninvited);
  }

  /** The evidence that a resource with the owner's name is the owner's. The first match wins. */
  private Optional<Evidence> evidence(
      List<String> tags, LoadBalancer root, List<Member> members, boolean addressCounts) {
    if (request.names().isTaggedOn(tags)) {
      return Optional.of(Evidence.SERVICE_UID);
    }
    if (isMarked(root) || (isToAdopt(root) && isAbandoned(tags, root, members))) {
      return Optional.of(Evidence.ADOPTED);
    }
    if (isTaggedForAnother(tags) || tags.contains(Tags.PROTECTED)) {
      return Optional.empty();
    }
    boolean published = addressCounts && statusHoldsAddressOf(root);
    if (addressCounts
        && request.saved().boundTo().contains(root.id())
        && (published || bearOutBinding(members, root))) {
      return Optional.of(Evidence.BOUND);
    }
    if (tags.contains(request.names().clusterTag())) {
      return Optional.of(Evidence.CLUSTER_TAG);
    }
    if (published) {
      return Optional.of(Evidence.STATUS);
    }
    return Optional.of(Evidence.MEMBERS)
        .filter(_ -> NodeMembers.of(root, request, answers).areAll(members));
  }

  /** Whether no running cluster but this one can be using the resource. */
  private boolean isAbandoned(List<String> tags, LoadBalancer root, List<Member> members) {
    boolean ofThisCluster = tags.contains(request.names().clusterTag());
    if (tags.contains(Tags.PROTECTED) && Tags.isProtectedAndUnused(root)) {
      return ofThisCluster || tags.contains(Tags.invitationOf(request.owner().namespace()));
    }
    return !isTaggedForAnotherService(tags) && (ofThisCluster || whyInUse(members, root).isEmpty());
  }

  /** Without tags, only the binding shows that a new load balancer with no members is ours. */
  private boolean bearOutBinding(List<Member> members, LoadBalancer root) {
    return members.isEmpty()
        ? !Capabilities.hasTags(observed.version())
        : NodeMembers.of(root, request, answers).isAny(members)
            || whyInUse(members, root).isEmpty();
  }

  private boolean isTaggedForAnother(List<String> tags) {
    return Tags.namesAnotherCluster(tags, request.names().clusterId())
        || isTaggedForAnotherService(tags);
  }

  /** Two Services' long names can be cut to the same 255 bytes. */
  private boolean isTaggedForAnotherService(List<String> tags) {
    var path = request.owner().path();
    var others =
        request.peers().map(Cluster.Peer::owner).filter(other -> !other.path().equals(path));
    return Tags.hasOwnership(tags) && others.map(Tags::of).anyMatch(tags::contains);
  }

  /** An adopted load balancer's listeners have the former cluster's tag until each is updated. */
  private boolean isHostsListener(Listener listener, LoadBalancer root, List<String> ownNames) {
    var tags = listener.tags();
    if (request.names().isTaggedOn(tags)) {
      return true;
    }
    if (isToAdopt(root) ? isTaggedForAnotherService(tags) : isTaggedForAnother(tags)) {
      return false;
    }
    // Older controllers left no tags. An untagged listener on a port the Service lacks is
    // hand-made.
    var wanted = request.spec().listeners().stream().map(ListenerSpec::key);
    return bearsName(listener, ownNames)
        || (tags.stream().allMatch(String::isEmpty)
            && wanted.anyMatch(ListenerKey.of(listener)::equals));
  }

  static boolean bearsName(Listener listener, List<String> names) {
    return listener.tags().stream().anyMatch(tag -> tag.startsWith(Tags.USER_PREFIX))
        ? !Collections.disjoint(listener.tags(), names)
        : Names.isChild(listener.name(), "listener", names);
  }

  private static List<ObservedPool> strayPools(ObservedLoadBalancer found, List<String> names) {
    return found.pools().stream()
        .filter(stray -> stray.pool().listeners().isEmpty())
        .filter(stray -> Names.isChild(stray.pool().name(), "pool", names))
        .toList();
  }

  private boolean isToAdopt(LoadBalancer root) {
    return request.spec().target().adopt().equals(root.id()) || isMarked(root);
  }

  /** Setting the adoption tag takes cloud credentials, so the tag is proof. */
  private boolean isMarked(LoadBalancer root) {
    return root.tags().contains(Tags.adoptionBy(request.owner()));
  }

  /** Whether more than a name ties the owner to this load balancer. */
  private boolean leadsTo(LoadBalancer root) {
    return request.spec().target().pointsAt(root.id())
        || isMarked(root)
        || request.saved().boundTo().contains(root.id())
        || request.names().isTaggedOn(root.tags());
  }

  /** Whether every other Service on the load balancer asks for its rebuild. */
  public boolean othersAskToRecreate(Claim claim) {
    return allAgree(claim, peer -> peer.sharing().recreate().equals(claim.id()));
  }

  /**
   * Whether the pool is another Service's of this cluster, which would replace a deleted monitor.
   */
  public boolean restoresMonitorOf(Pool pool, Claim claim) {
    var tags = claim.observed().listenerOf(pool).map(Listener::tags).orElse(List.of());
    return request.inputs().mode() == Mode.REPAIR
        && !Tags.namesAnotherCluster(tags, request.names().clusterId())
        && request
            .peerWith(tags)
            .filter(peer -> peer.sharing().repairs() || peer.leaving())
            .isPresent();
  }
}
