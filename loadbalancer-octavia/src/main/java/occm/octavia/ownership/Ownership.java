package occm.octavia.ownership;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.octavia.naming.Names;
import occm.octavia.naming.Tags;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.Observed;
import occm.octavia.observed.ObservedLoadBalancer;
import occm.octavia.observed.ObservedPool;
import occm.octavia.observed.PortView;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim.Role;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/** Decides a Service's standing on each load balancer, and which floating IPs are its own. */
public record Ownership(Subject subject, Observed observed) {
  public Claim claimOn(ObservedLoadBalancer found) {
    var root = found.root();
    var names = subject.names();
    boolean inTree = root.name().equals(names.inTreeLoadBalancer());
    boolean renamed = leadsTo(root) && names.isLoadBalancerOfAnyCluster(root.name());
    if (!inTree
        && !renamed
        && !root.name().equals(names.loadBalancer())
        && !root.tags().contains(names.serviceTag())) {
      return asGuest(found);
    }
    var allMembers = found.pools().stream().flatMap(pool -> pool.members().stream()).toList();
    var evidence =
        inTree ? Optional.of(Evidence.SERVICE_UID) : evidence(root.tags(), root, allMembers, true);
    if (evidence.isEmpty()) {
      return new Claim(found, Role.FOREIGN, evidence, List.of(), List.of(), List.of(), List.of());
    }
    var ownNames =
        Stream.of(names.loadBalancer(), root.name())
            .filter(
                name ->
                    name.equals(names.loadBalancer())
                        || inTree
                        || names.isLoadBalancerOfAnyCluster(name))
            .distinct()
            .toList();
    var own =
        found.listeners().stream()
            .filter(listener -> isOwnersListener(listener, root, ownNames))
            .toList();
    return new Claim(
        found, Role.HOST, evidence, own, strayPools(found, ownNames), ownNames, List.of());
  }

  /** The VIP port is that of a load balancer which the Service owns, or empty. */
  public boolean owns(FloatingIp ip, String vipPortId) {
    return ip.tags().contains(subject.names().serviceTag())
        || (subject.names().describesFloatingIp(ip.description())
            && ((ip.isAttached() && ip.portId().equals(vipPortId))
                || subject.statusHolds(ip.floatingIpAddress())));
  }

  /** A guest's published address, made here for an owner that has since been deleted. */
  public boolean inherits(FloatingIp ip) {
    return ip.tags().contains(subject.names().clusterTag())
        && subject.statusHolds(ip.floatingIpAddress())
        && subject.settings().vip().requested().isEmpty()
        && subject
            .otherServices()
            .noneMatch(other -> ip.tags().contains(Tags.SERVICE_PREFIX + other.uid()));
  }

  /** One that an earlier Service kept stays kept; this Service can only lift its own mark. */
  public boolean isToBeKept(FloatingIp ip) {
    return subject.settings().floating().keep()
        || (ip.tags().contains(Tags.KEEP) && !ip.tags().contains(subject.names().serviceTag()));
  }

  private Claim asGuest(ObservedLoadBalancer found) {
    var root = found.root();
    var current = subject.names().loadBalancer();
    var ownNames = new LinkedHashSet<>(List.of(current));
    var own = new ArrayList<Listener>();
    var namesakes = new ArrayList<Listener>();
    var evidence = new TreeSet<Evidence>();
    for (var listener : found.listeners()) {
      boolean bearsName =
          listener.tags().contains(subject.names().serviceTag())
              || bearsName(listener, List.of(current));
      var formerNames =
          listener.tags().stream()
              .filter(tag -> leadsTo(root) && subject.names().isLoadBalancerOfAnyCluster(tag))
              .toList();
      if (bearsName || !formerNames.isEmpty()) {
        // Every guest publishes the same address, so that says nothing of another cluster's
        // listener.
        var proof = evidence(listener.tags(), root, found.membersOf(List.of(listener)), bearsName);
        if (proof.isPresent()) {
          own.add(listener);
          ownNames.addAll(formerNames);
          evidence.add(proof.get());
        } else if (bearsName) {
          namesakes.add(listener);
        }
      }
    }
    var names = List.copyOf(ownNames);
    boolean present = namesakes.isEmpty() && (!own.isEmpty() || leadsTo(root));
    return new Claim(
        found,
        Role.GUEST,
        evidence.stream().reduce((_, weaker) -> weaker),
        List.copyOf(own),
        present ? strayPools(found, names) : List.of(),
        names,
        List.copyOf(namesakes));
  }

  /** The first rule that applies decides. */
  private Optional<Evidence> evidence(
      List<String> tags, LoadBalancer root, List<Member> members, boolean addressCounts) {
    if (tags.contains(subject.names().serviceTag())) {
      return Optional.of(Evidence.SERVICE_UID);
    }
    if (subject.settings().control().adopt().equals(root.id())) {
      return Optional.of(Evidence.ADOPTED);
    }
    if (isStampedForAnother(tags)) {
      return Optional.empty();
    }
    if (addressCounts && subject.isBoundTo(root.id())) {
      return Optional.of(Evidence.BOUND);
    }
    if (tags.contains(subject.names().clusterTag())) {
      return Optional.of(Evidence.CLUSTER_TAG);
    }
    if (addressCounts && statusHoldsAddressOf(root)) {
      return Optional.of(Evidence.STATUS);
    }
    return Optional.of(Evidence.MEMBERS)
        .filter(_ -> areNodes(members, root, subject.nodes(), observed.ports()));
  }

  private boolean isStampedForAnother(List<String> tags) {
    return tags.stream()
            .anyMatch(
                tag ->
                    tag.startsWith(Tags.CLUSTER_PREFIX)
                        && !tag.equals(subject.names().clusterTag()))
        // Two long names can be cut to the same one.
        || (Tags.isStamped(tags)
            && subject
                .otherServices()
                .anyMatch(
                    other ->
                        !other.name().equals(subject.service().name())
                            && tags.contains(Tags.SERVICE_PREFIX + other.uid())));
  }

  public boolean statusHoldsAddressOf(LoadBalancer root) {
    return subject.statusHolds(root.vipAddress())
        || observed
            .floatingIpOn(root)
            .filter(ip -> subject.statusHolds(ip.floatingIpAddress()))
            .isPresent();
  }

  /** Clusters reuse the same private ranges, so the subnet must agree as well as the address. */
  public static boolean areNodes(
      List<Member> members, LoadBalancer root, List<Node> nodes, PortView ports) {
    var places = new HashSet<List<String>>();
    nodes.stream()
        .flatMap(node -> ports.of(node).stream())
        .forEach(
            port ->
                port.fixedIps()
                    .forEach(
                        fixed -> {
                          var address = Addresses.canonical(fixed.ipAddress());
                          places.add(List.of(address, fixed.subnetId()));
                          if (port.networkId().equals(root.vipNetworkId())) {
                            places.add(List.of(address, ""));
                          }
                        }));
    return !members.isEmpty()
        && members.stream()
            .allMatch(
                member ->
                    places.contains(
                        List.of(Addresses.canonical(member.address()), member.subnetId())));
  }

  private boolean isOwnersListener(Listener listener, LoadBalancer root, List<String> ownNames) {
    var tags = listener.tags();
    if (tags.contains(subject.names().serviceTag())) {
      return true;
    }
    if (isStampedForAnother(tags) && !subject.settings().control().adopt().equals(root.id())) {
      return false;
    }
    // Older controllers left no tags. An untagged one on a port of its own was made by hand.
    return bearsName(listener, ownNames)
        || (tags.stream().allMatch(String::isEmpty)
            && subject.service().spec().ports().stream()
                .map(ListenerKey::of)
                .anyMatch(ListenerKey.of(listener)::equals));
  }

  private static boolean bearsName(Listener listener, List<String> names) {
    return listener.tags().stream().anyMatch(tag -> tag.startsWith(Tags.USER_PREFIX))
        ? !Collections.disjoint(listener.tags(), names)
        : names.stream().anyMatch(name -> Names.isChild(listener.name(), "listener", name));
  }

  private static List<ObservedPool> strayPools(ObservedLoadBalancer found, List<String> names) {
    return found.pools().stream()
        .filter(
            pool ->
                pool.pool().listeners().isEmpty()
                    && names.stream()
                        .anyMatch(name -> Names.isChild(pool.pool().name(), "pool", name)))
        .toList();
  }

  private boolean leadsTo(LoadBalancer root) {
    return subject.pointsAt(root.id())
        || subject.isBoundTo(root.id())
        || root.tags().contains(subject.names().serviceTag());
  }
}
