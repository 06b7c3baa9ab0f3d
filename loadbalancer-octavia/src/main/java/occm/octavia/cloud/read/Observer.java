package occm.octavia.cloud.read;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Request;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps.Filter;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Pool;

/** Reads every resource that may be an owner's. The ownership rules then decide. */
public record Observer(Cloud cloud, CloudReads reads) {
  public Observed observe(Request request) {

    var version = cloud.octavia().version();
    var names = request.names();
    var loadBalancers = new ArrayList<ObservedLoadBalancer>();

    boolean needsPorts = request.settings().manageGroups() && !request.deleting();
    for (var found : candidates(request, Capabilities.hasTags(version))) {
      boolean tagged = names.isTaggedOn(found.tags());

      loadBalancers.add(
          tagged && found.isPending()
              ? new ObservedLoadBalancer(found, List.of(), List.of())
              : withChildren(request, found));
    }
    // The load balancer of a restored Service may have gone, and left its security group.
    boolean takesOver =
        !request.spec().target().adopt().isEmpty()
            || loadBalancers.stream().anyMatch(found -> mayBeFormer(request, found));
    var namesakes = takesOver ? reads.groups() : List.<SecurityGroup>of();
    needsPorts |= takesOver;
    var groups = reads.groupsNamed(names.securityGroup());
    var former =
        namesakes.stream()
            .filter(
                group ->
                    names.uidInSecurityGroup(group.name()).isPresent()
                        && !group.name().equals(names.securityGroup()));
    var ips = floatingIps(request, loadBalancers);
    var ports = needsPorts ? ports(request, groups) : PortView.EMPTY;
    return new Observed(
        version, cloud.hasTags(), loadBalancers, ips, groups, former.toList(), ports);
  }

  /** Whether listener tags show that the pool is another Service's, so its members go unread. */
  private static boolean isAnothers(Pool pool, ObservedLoadBalancer parent, Names names) {
    return parent.root().tags().contains(names.clusterTag())
        && parent.listeners().stream()
            .anyMatch(
                listener ->
                    listener.defaultPoolId().equals(pool.id())
                        && pool.listeners().size() == 1
                        && Tags.namesAService(listener.tags())
                        && listener.tags().contains(names.clusterTag())
                        && !names.isTaggedOn(listener.tags())
                        && listener.tags().stream().noneMatch(names::isLoadBalancerOfAnyCluster));
  }

  private ObservedLoadBalancer withChildren(Request request, LoadBalancer root) {
    var bare = new ObservedLoadBalancer(root, reads.listenersOn(root), List.of());
    if (goesWhole(request, bare)) {
      return bare;
    }
    boolean cascade = request.settings().cascade();
    var pools =
        reads.poolsOn(root).stream()
            .map(
                pool ->
                    (cascade || !request.deleting()) && isAnothers(pool, bare, request.names())
                        ? new ObservedPool(pool, List.of(), Optional.empty())
                        : reads.withChildren(pool, root));
    return new ObservedLoadBalancer(root, bare.listeners(), pools.toList());
  }

  /** Whether a cascade delete will remove the load balancer, so its pools need not be read. */
  private static boolean goesWhole(Request request, ObservedLoadBalancer found) {
    var names = request.names();
    var tags =
        Stream.concat(
            found.root().tags().stream(),
            found.listeners().stream().flatMap(listener -> listener.tags().stream()));
    return request.deleting()
        && request.settings().cascade()
        && !request.options().deletionProtection()
        && names.isTaggedOn(found.root().tags())
        && tags.noneMatch(
            tag ->
                Tags.isWish(tag)
                    || (tag.startsWith(Tags.USER_PREFIX) && !tag.equals(names.loadBalancer())));
  }

  /** Each filter asks only for what earlier filters missed, so one call is usually enough. */
  private List<FloatingIp> floatingIps(Request request, List<ObservedLoadBalancer> loadBalancers) {
    var roots = loadBalancers.stream().map(ObservedLoadBalancer::root).toList();
    var found =
        new ArrayList<>(reads.floatingIps(Filter.TAG, List.of(request.names().serviceTag())));
    var portIds = new LinkedHashSet<>(roots.stream().map(LoadBalancer::vipPortId).toList());
    portIds.add(request.spec().vip().portId());
    portIds.remove("");
    found.forEach(ip -> portIds.remove(ip.portId()));
    found.addAll(reads.floatingIps(Filter.PORT, List.copyOf(portIds)));
    var addresses = new LinkedHashSet<>(request.knownAddresses());
    request.spec().vips().forEach(vip -> vip.requested().ifPresent(addresses::add));
    addresses.removeIf(address -> Addresses.familyOf(address) == IpFamily.IPV6);
    roots.forEach(root -> addresses.remove(root.vipAddress()));
    found.forEach(ip -> addresses.remove(ip.floatingIpAddress()));
    found.addAll(reads.floatingIps(Filter.ADDRESS, List.copyOf(addresses)));
    // A floating IP that moved between two calls is in both results. The later result wins.
    var byId = new LinkedHashMap<String, FloatingIp>();
    found.forEach(ip -> byId.put(ip.id(), ip));
    return List.copyOf(byId.values());
  }

  private PortView ports(Request request, List<SecurityGroup> groups) {
    var index = cloud.portIndex();
    var nodes = request.nodes();
    if (groups.stream().allMatch(group -> index.covers(group.id()))) {
      return index.covering(nodes);
    }
    // The other Services will ask for their groups too, and one call serves them all.
    var names =
        request.cluster().owners().stream()
            .map(peer -> request.names().of(peer.owner()).securityGroup())
            .collect(toSet());
    var others = reads.groupsAtHand().stream().filter(group -> names.contains(group.name()));
    return index.covering(
        nodes, Stream.concat(groups.stream(), others).map(SecurityGroup::id).toList());
  }

  private Collection<LoadBalancer> candidates(Request request, boolean hasTags) {
    var names = request.names();
    var found = new LinkedHashMap<String, LoadBalancer>();
    Consumer<LoadBalancer> add = loadBalancer -> found.putIfAbsent(loadBalancer.id(), loadBalancer);
    if (hasTags) {
      var own = List.of(names.loadBalancer(), names.serviceTag());
      var group = request.options().group().map(Group::tag);
      // Another cluster may have a group of the same name.
      reads.taggedWithAny(Tags.add(own, group.stream().toList())).stream()
          .filter(
              root ->
                  !Collections.disjoint(root.tags(), own)
                      || root.tags().contains(names.clusterTag()))
          .forEach(add);
    }
    var target = request.spec().target();
    var ids = new ArrayList<>(List.of(target.loadBalancerId(), target.adopt()));
    ids.addAll(request.saved().boundTo());
    for (var id : ids) {
      if (!id.isEmpty() && !found.containsKey(id)) {
        reads.loadBalancer(id).ifPresent(add);
      }
    }
    // Older controllers left no tags, so also search by name if no load balancer is the owner's.
    Predicate<LoadBalancer> isOwn =
        known ->
            names.isTaggedOn(known.tags())
                || (request.saved().boundTo().contains(known.id())
                    && known.name().equals(names.loadBalancer()));
    if (!hasTags || found.values().stream().noneMatch(isOwn)) {
      reads.named(names.loadBalancer()).forEach(add);
      reads.named(names.inTreeLoadBalancer()).forEach(add);
    }
    return found.values();
  }

  /** Whether the load balancer or a listener is being taken over from a same-named Service. */
  private static boolean mayBeFormer(Request request, ObservedLoadBalancer found) {
    var names = request.names();
    boolean adopted =
        request.spec().target().adopt().equals(found.root().id())
            || found.root().tags().contains(Tags.adoptionBy(request.owner()));
    var hosts =
        Stream.of(found.root())
            .filter(root -> names.isLoadBalancerOfAnyCluster(root.name()))
            .map(LoadBalancer::tags);
    var listeners =
        found.listeners().stream()
            .map(Listener::tags)
            .filter(tags -> tags.stream().anyMatch(names::isLoadBalancerOfAnyCluster));
    return Stream.concat(hosts, listeners)
        .anyMatch(
            tags ->
                !names.isTaggedOn(tags)
                    && (adopted
                        || (tags.contains(names.clusterTag()) && Tags.namesAService(tags))));
  }
}
