package occm.octavia.faults.check;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.model.EndpointSlice;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.net.IpFamily;
import occm.core.rig.ApiServer;

/** The cloud and the API server's objects at one moment. */
public record Facts(
    CloudState cloud,
    List<DesiredService> services,
    List<Node> nodes,
    Map<String, List<EndpointSlice.Endpoint>> pods,
    List<ApiServer.Event> events,
    Setup setup,
    GroundTruth truth) {

  boolean hasEvent(DesiredService desired, String reason) {
    return events.stream()
        .anyMatch(
            event ->
                event.service().equals(desired.service().name().name())
                    && event.reason().equals(reason));
  }

  List<DesiredService> wanted() {
    return services.stream().filter(DesiredService::isWanted).toList();
  }

  Optional<DesiredService> ownerOf(Item item) {
    return services.stream().filter(desired -> owns(desired, item)).findFirst();
  }

  public boolean owns(DesiredService desired, Item item) {
    var holder = truth.holders.get(item.id());
    return truth.isOurs(item)
        && (holder == null ? desired.isDescribedBy(item) : holder.equals(desired.uid()));
  }

  public List<Item> listenersOf(DesiredService desired, Item balancer) {
    return balancer.notDeleting("listeners").stream()
        .filter(listener -> truth.isOurs(listener) && desired.names(listener))
        .toList();
  }

  /** Every load balancer that the Service owns, is on, or is told to share. */
  public List<Item> balancersOf(DesiredService desired) {
    return cloud.balancers().stream()
        .filter(
            balancer ->
                owns(desired, balancer)
                    || !listenersOf(desired, balancer).isEmpty()
                    || (truth.joinable.contains(balancer.id())
                        && balancer.texts("tags").contains(desired.balancerName()))
                    || balancer.id().equals(sharedId(desired)))
        .toList();
  }

  /** The load balancer that its group, or its user, tells it to share. Empty if there is none. */
  String sharedId(DesiredService desired) {
    return desired.group().isEmpty()
        ? truth.shares.getOrDefault(desired.uid(), "")
        : new GroupCheck(this)
            .balancerOf(desired)
            .filter(balancer -> !owns(desired, balancer))
            .map(Item::id)
            .orElse("");
  }

  boolean isToShare(DesiredService desired) {
    return !sharedId(desired).isEmpty();
  }

  /** Empty if nothing is published. */
  String addressOf(DesiredService desired) {
    return desired.service().ingress().isEmpty()
        ? ""
        : truth.addresses.getOrDefault(desired.uid(), "");
  }

  /** The load balancer that the Service's clients reach. */
  public Optional<Item> servingOf(DesiredService desired) {
    return balancersOf(desired).stream()
        .filter(balancer -> cloud.hasAddress(balancer, addressOf(desired)))
        .findFirst();
  }

  /** Another's load balancer that the Service is told to share. */
  Optional<Item> hostOf(DesiredService desired) {
    return cloud.balancer(sharedId(desired)).filter(host -> !owns(desired, host));
  }

  /** The load balancer that is to serve it. Empty if one has to be built. */
  public Optional<Item> targetOf(DesiredService desired) {
    return hostOf(desired)
        .or(
            () ->
                servingOf(desired)
                    .filter(
                        balancer ->
                            owns(desired, balancer)
                                || (!joinedByGroup(desired, balancer)
                                    && (desired.annotation("load-balancer-address").isEmpty()
                                        || desired
                                            .annotation("load-balancer-id")
                                            .equals(balancer.id())))))
        .or(
            () ->
                balancersOf(desired).stream()
                    .filter(balancer -> owns(desired, balancer))
                    .findFirst())
        .filter(balancer -> !balancer.isDeleting())
        .filter(
            balancer ->
                !desired.annotation("recreate").equals(balancer.id())
                    || !owns(desired, balancer)
                    || otherUsers(desired, balancer) > 0);
  }

  public boolean joinedByGroup(DesiredService desired, Item balancer) {
    return listenersOf(desired, balancer).stream()
        .anyMatch(listener -> listener.hasTagStarting("occm_group_"));
  }

  long otherUsers(DesiredService desired, Item balancer) {
    return balancer.texts("tags").stream()
        .filter(tag -> tag.startsWith("kube_service_") && !tag.endsWith(desired.suffix('_')))
        .count();
  }

  Setup setupOn(Item balancer) {
    return setup.with(balancer.text("provider"));
  }

  /** With the provider of the load balancer that is to serve it. */
  Setup setupOf(DesiredService desired) {
    return targetOf(desired)
        .map(this::setupOn)
        .orElseGet(() -> setup.with(desired.annotation("lb-provider")));
  }

  /** Those of the load balancer's addresses at which the Service is served. */
  Set<IpFamily> familiesOn(DesiredService desired, Item balancer) {
    var all = balancer.vipFamilies();
    if (all.size() == 1 || desired.isDualStack()) {
      return all;
    }
    return Set.of(owns(desired, balancer) ? desired.service().spec().family() : IpFamily.IPV4);
  }

  /** Only a proxy can pass one family's traffic to members of the other. */
  Set<IpFamily> memberFamilies(DesiredPort port, Item balancer) {
    var served = familiesOn(port.desired(), balancer);
    return served.size() == 2 && (setupOn(balancer).isOvn() || !port.isTcp())
        ? served
        : Set.of(port.desired().service().spec().family());
  }

  public Optional<Item> groupOf(DesiredService desired) {
    return cloud.groups().stream()
        .filter(group -> group.text("name").contains(desired.uid()))
        .findFirst();
  }

  /** A guest has its host's address, and so cannot keep one that the host has lost. */
  public boolean followsItsHost(DesiredService desired, String oldAddress) {
    return balancersOf(desired).stream()
        .noneMatch(balancer -> owns(desired, balancer) || cloud.hasAddress(balancer, oldAddress));
  }

  /** Whether Octavia would refuse the Service's listeners, for a cause that shows beforehand. */
  boolean isSureToBeRefused(DesiredService desired) {
    return desired.hasConflict()
        || setupOf(desired).refuses(desired)
        || desired.certificates().stream()
            .anyMatch(
                certificate ->
                    truth.deletedCertificates.contains(certificate)
                        || (truth.pemCertificates.contains(certificate)
                            && !setup.has(Setup.Option.UNCHECKED_CERTIFICATES)));
  }

  /** Whether a new load balancer would need a flavor or a provider that the cloud lacks. */
  boolean asksForUnknown(DesiredService desired) {
    var provider = desired.annotation("lb-provider");
    return provider.equals(DesiredService.UNKNOWN_PROVIDER)
        || (!setup.with(provider).isOvn()
            && desired.annotation("flavor-id").equals(DesiredService.UNKNOWN_FLAVOR));
  }

  boolean lacksSecondVip(DesiredService desired) {
    return desired.isDualStack() && setup.provider() == Setup.Provider.OLD_AMPHORA;
  }

  /** Pods need no eligible Node. */
  boolean lacksNodes(DesiredService desired) {
    return !desired.hasPodMembers() && !anyNodeIsEligible();
  }

  boolean anyNodeIsEligible() {
    return nodes.stream().anyMatch(DesiredService::isEligible);
  }

  boolean cannotRestrict(DesiredService desired) {
    var own = setupOf(desired);
    return desired.isRestricted()
        && !own.listenersRestrict()
        && (!own.groupsRestrict() || (hasStrangerAmongNodes() && hasMembers(desired)));
  }

  /** The Nodes' default group admits all its members, whatever a Service's own group says. */
  private boolean hasStrangerAmongNodes() {
    var ofNodes = nodes.stream().flatMap(node -> cloud.portOf(node).stream()).toList();
    var common =
        cloud.groups().stream()
            .filter(group -> group.text("name").equals("default"))
            .map(Item::id)
            .toList();
    return cloud.ports().stream()
        .filter(port -> port.text("device_owner").startsWith("compute:") && !ofNodes.contains(port))
        .anyMatch(port -> !Collections.disjoint(port.texts("security_groups"), common));
  }

  private boolean hasMembers(DesiredService desired) {
    var hosts =
        pods.get(desired.uid()).stream()
            .filter(pod -> pod.ready() || pod.terminating())
            .map(EndpointSlice.Endpoint::nodeName)
            .toList();
    return nodes.stream()
        .filter(desired::selects)
        .anyMatch(
            node ->
                desired.hasPodMembers()
                    ? hosts.contains(node.name())
                    : DesiredService.isEligible(node) || !anyNodeIsEligible());
  }

  /** Applies one event, and records the resources whose evidence of ownership it destroyed. */
  public void applyAndTrackEvidence(Supplier<Facts> step) {
    var provable = provable();
    step.get().recordLostEvidence(provable, cloud.resources());
  }

  private void recordLostEvidence(Set<String> lost, Map<String, Item> known) {
    Stream.concat(cloud.balancers().stream(), cloud.floatingIps().stream())
        .filter(item -> !known.containsKey(item.id()) && ownerOf(item).isPresent())
        .forEach(inherited -> lost.add(inherited.id()));
    lost.removeAll(provable());
    lost.retainAll(cloud.resources().keySet());
    truth.unprovable.addAll(lost);
    recordWhatIsKept();
  }

  public void recordWhatIsKept() {
    ProtectionCheck.recordProtection(this);
    new GroupCheck(this).recordJoinable();
    for (var balancer : cloud.balancers()) {
      ownerOf(balancer)
          .ifPresent(
              owner ->
                  cloud
                      .floatingIpOn(balancer)
                      .ifPresent(ip -> truth.lastNamespaces.put(ip.id(), owner.namespace())));
    }
    cloud.floatingIps().stream()
        .filter(
            ip ->
                ownerOf(ip)
                    .filter(
                        owner ->
                            owner.annotation("keep-floatingip").equals("true")
                                || (owner.isProtected()
                                    && !owner.isWanted()
                                    && ip.text("port_id").isEmpty()))
                    .isPresent())
        .forEach(ip -> truth.kept.add(ip.id()));
    // The last guest to leave decides on the floating IP, as it does with upstream.
    services.stream()
        .filter(
            desired -> isToShare(desired) && desired.annotation("keep-floatingip").equals("true"))
        .flatMap(
            desired ->
                cloud.floatingIps().stream()
                    .filter(
                        ip ->
                            cloud.balancers().stream()
                                .anyMatch(
                                    host ->
                                        host.id().equals(sharedId(desired))
                                            && host.text("vip_port_id")
                                                .equals(ip.text("port_id")))))
        .forEach(ip -> truth.kept.add(ip.id()));
  }

  /** A Service that has reached its new address may not change address again unasked. */
  public void recordFinishedMoves() {
    wanted().stream()
        .filter(desired -> truth.moving.contains(desired.uid()) && balancersOf(desired).size() == 1)
        .filter(desired -> !desired.isInternalMisspelt())
        .filter(desired -> isToShare(desired) || owns(desired, balancersOf(desired).getFirst()))
        .filter(
            desired ->
                desired.annotation("moving-from").isEmpty()
                    && new ServiceComparison(this, desired).difference().isEmpty())
        .forEach(desired -> truth.moving.remove(desired.uid()));
  }

  /** The load balancers and floating IPs that the ownership table can tie to their Services. */
  private Set<String> provable() {
    var ids = new HashSet<String>();
    for (var desired : services) {
      var published = desired.service().ingress().stream().map(Ingress::ip).toList();
      var proven =
          cloud.balancers().stream()
              .filter(
                  balancer ->
                      owns(desired, balancer)
                          && !balancer.isDeleting()
                          && isProven(desired, balancer, published))
              .toList();
      proven.forEach(balancer -> ids.add(balancer.id()));
      cloud.floatingIps().stream()
          .filter(ip -> owns(desired, ip))
          .filter(
              ip ->
                  ip.texts("tags").contains("occm_service_" + desired.uid())
                      || published.contains(ip.text("floating_ip_address"))
                      || proven.stream()
                          .anyMatch(
                              balancer -> balancer.text("vip_port_id").equals(ip.text("port_id"))))
          .forEach(ip -> ids.add(ip.id()));
    }
    return ids;
  }

  private boolean isProven(DesiredService desired, Item balancer, List<String> published) {
    var members =
        balancer.notDeleting("pools").stream()
            .flatMap(pool -> pool.notDeleting("members").stream())
            .map(member -> member.text("address"))
            .toList();
    var ourAddresses =
        nodes.stream()
            .filter(cloud::hasServerOf)
            .flatMap(node -> node.addresses().stream())
            .map(NodeAddress::address)
            .toList();
    Predicate<String> leadsToIt =
        name -> !truth.annotationsNeverStick && desired.annotation(name).contains(balancer.id());
    if (balancer.text("name").startsWith("kube_service_former_")
        && !leadsToIt.test("load-balancer-id")
        && !leadsToIt.test("bound-to")) {
      return false;
    }
    var others =
        cloud.ports().stream()
            .flatMap(port -> port.items("fixed_ips").stream())
            .map(fixed -> fixed.text("ip_address"))
            .filter(address -> !ourAddresses.contains(address))
            .toList();
    boolean abandoned = !members.isEmpty() && Collections.disjoint(members, others);
    if (balancer.texts("tags").contains("occm_cluster_lost")) {
      return abandoned || balancer.hasTagStarting("occm_adopt_");
    }
    return balancer.hasTagStarting("occm_cluster_")
        || balancer.text("name").equals(desired.inTreeName())
        || (leadsToIt.test("bound-to")
            && (abandoned || !Collections.disjoint(members, ourAddresses)))
        || published.stream().anyMatch(address -> cloud.hasAddress(balancer, address))
        || (!members.isEmpty() && ourAddresses.containsAll(members));
  }
}
