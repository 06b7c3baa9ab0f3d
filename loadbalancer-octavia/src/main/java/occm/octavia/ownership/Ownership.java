package occm.octavia.ownership;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.Addresses;
import occm.octavia.model.Cluster;
import occm.octavia.model.Endpoint;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.Names;
import occm.octavia.model.Observed;
import occm.octavia.model.ObservedLoadBalancer;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.PortView;
import occm.octavia.model.Request;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim.Role;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/** Decides an owner's claim on each load balancer, and which floating IPs are its own. */
public record Ownership(Request request, Observed observed) {
  public Claim claimOn(ObservedLoadBalancer found) {
    var root = found.root();
    var names = request.names();
    boolean inTree = root.name().equals(names.inTreeLoadBalancer());
    boolean named = root.name().equals(names.loadBalancer());
    boolean ofAnyCluster = names.isLoadBalancerOfAnyCluster(root.name());
    boolean takesOver = isAdopted(root) && Tags.isProtectedAndUnused(root);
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
      return new Claim(found, Role.FOREIGN, evidence, List.of(), List.of(), List.of(), List.of());
    }
    var ownNames =
        !named && (inTree || ofAnyCluster)
            ? List.of(names.loadBalancer(), root.name())
            : List.of(names.loadBalancer());
    var own =
        found.listeners().stream()
            .filter(listener -> isHostsListener(listener, root, ownNames))
            .toList();
    return new Claim(
        found, Role.HOST, evidence, own, strayPools(found, ownNames), ownNames, List.of());
  }

  /** The VIP port is that of a load balancer which the owner hosts, or empty. */
  public boolean owns(FloatingIp ip, String vipPortId) {
    boolean onVip = ip.isAttached() && ip.portId().equals(vipPortId);
    return request.names().isTaggedOn(ip.tags())
        || (onVip && ip.tags().contains(Tags.PROTECTED))
        || (request.names().describesFloatingIp(ip.description())
            && (onVip || request.saved().statusHolds(ip.floatingIpAddress())));
  }

  /**
   * Whether it is a guest's published address, which this cluster made for a host that has since
   * been deleted.
   */
  public boolean inherits(FloatingIp ip) {
    return ip.tags().contains(request.names().clusterTag())
        && request.saved().statusHolds(ip.floatingIpAddress())
        && request.spec().vip().requested().isEmpty()
        && request.peers().noneMatch(peer -> ip.tags().contains(Tags.of(peer.owner())));
  }

  /**
   * An owner can take back its own keep-floatingip or deletion-protection, but not that of an
   * earlier Service.
   */
  public boolean isToBeKept(FloatingIp ip) {
    return request.spec().vip().floating().keep()
        || (request.deleting() && request.spec().options().deletionProtection())
        || (!Collections.disjoint(ip.tags(), List.of(Tags.KEEP, Tags.PROTECTED))
            && !request.names().isTaggedOn(ip.tags()));
  }

  /**
   * The security groups of an earlier Service of this name, as before a restore. One is ours if
   * that Service's tag is on what the owner claims, or if our Nodes have the group.
   */
  public List<SecurityGroup> formerGroups(Claims claims) {
    var tags = new HashSet<String>();
    for (var claim : claims.all()) {
      claim.listeners().forEach(listener -> tags.addAll(listener.tags()));
      tags.addAll(claim.isHost() ? claim.loadBalancer().tags() : List.of());
    }
    boolean claimsAny =
        claims.all().stream().anyMatch(claim -> claim.isHost() || !claim.listeners().isEmpty());
    var former = new ArrayList<SecurityGroup>();
    for (var group : observed.namesakeGroups()) {
      var uid = request.names().uidInSecurityGroup(group.name()).orElseThrow();
      boolean onOurNodes =
          request.cluster().servers().stream()
              .flatMap(node -> observed.ports().of(node).stream())
              .anyMatch(port -> port.isIn(group.id()));
      if (claimsAny && (onOurNodes || tags.contains(Tags.SERVICE_PREFIX + uid))) {
        former.add(group);
      }
    }
    return former;
  }

  public boolean statusHoldsAddressOf(LoadBalancer root) {
    var saved = request.saved();
    return root.vipAddresses().stream().anyMatch(saved::statusHolds)
        || observed
            .floatingIpOn(root)
            .filter(ip -> saved.statusHolds(ip.floatingIpAddress()))
            .isPresent();
  }

  /** Clusters reuse the same private ranges, so the subnet must agree as well as the address. */
  public static boolean areNodes(
      List<Member> members, LoadBalancer root, List<Endpoint> nodes, PortView ports) {
    var places = new HashSet<List<String>>();
    for (var port : nodes.stream().flatMap(node -> ports.of(node).stream()).toList()) {
      for (var fixed : port.fixedIps()) {
        var address = Addresses.canonical(fixed.ipAddress());
        places.add(List.of(address, fixed.subnetId()));
        // A member without a subnet is reached through the VIP's network.
        if (port.networkId().equals(root.vipNetworkId())) {
          places.add(List.of(address, ""));
        }
      }
    }
    return !members.isEmpty()
        && members.stream()
            .map(member -> List.of(Addresses.canonical(member.address()), member.subnetId()))
            .allMatch(places::contains);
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
      // Guests from every cluster publish the same address, so the address cannot prove a listener
      // that has another cluster's name.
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
    return new Claim(
        found, Role.GUEST, weakest, List.copyOf(own), strays, all, List.copyOf(namesakes));
  }

  /**
   * The ownership table, for a resource that bears the owner's name. The first row that applies
   * decides.
   */
  private Optional<Evidence> evidence(
      List<String> tags, LoadBalancer root, List<Member> members, boolean addressCounts) {
    if (request.names().isTaggedOn(tags)) {
      return Optional.of(Evidence.SERVICE_UID);
    }
    if (isAdopted(root)) {
      return Optional.of(Evidence.ADOPTED);
    }
    if (isTaggedForAnother(tags) || tags.contains(Tags.PROTECTED)) {
      return Optional.empty();
    }
    if (addressCounts && request.saved().isBoundTo(root.id())) {
      return Optional.of(Evidence.BOUND);
    }
    if (tags.contains(request.names().clusterTag())) {
      return Optional.of(Evidence.CLUSTER_TAG);
    }
    if (addressCounts && statusHoldsAddressOf(root)) {
      return Optional.of(Evidence.STATUS);
    }
    boolean ourNodes = areNodes(members, root, request.cluster().servers(), observed.ports());
    return ourNodes ? Optional.of(Evidence.MEMBERS) : Optional.empty();
  }

  /** Another cluster's tag, or that of a Service whose long name was cut to the same 255 bytes. */
  private boolean isTaggedForAnother(List<String> tags) {
    var path = request.owner().path();
    var others =
        request.peers().map(Cluster.Peer::owner).filter(other -> !other.path().equals(path));
    return Tags.namesAnotherCluster(tags, request.names().clusterId())
        || (Tags.hasOwnership(tags) && others.map(Tags::of).anyMatch(tags::contains));
  }

  private boolean isHostsListener(Listener listener, LoadBalancer root, List<String> ownNames) {
    var tags = listener.tags();
    if (request.names().isTaggedOn(tags)) {
      return true;
    }
    if (isTaggedForAnother(tags) && !isAdopted(root)) {
      return false;
    }
    // Older controllers left no tags. An untagged listener on a port that the Service does not have
    // was made by hand.
    var wanted = request.spec().listeners().stream().map(ListenerSpec::key);
    return bearsName(listener, ownNames)
        || (tags.stream().allMatch(String::isEmpty)
            && wanted.anyMatch(ListenerKey.of(listener)::equals));
  }

  private static boolean bearsName(Listener listener, List<String> names) {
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

  private boolean isAdopted(LoadBalancer root) {
    return request.spec().target().adopt().equals(root.id());
  }

  /** Whether more than a name ties the owner to this load balancer. */
  private boolean leadsTo(LoadBalancer root) {
    return request.spec().target().pointsAt(root.id())
        || request.saved().isBoundTo(root.id())
        || request.names().isTaggedOn(root.tags());
  }
}
