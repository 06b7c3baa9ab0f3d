package occm.octavia.faults.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.rig.ApiServer;

/** Both sides at one moment: the cloud, and what the API server really holds. */
public record Facts(
    Picture cloud,
    List<Wish> wishes,
    List<Node> nodes,
    List<ApiServer.Event> events,
    Offer offer,
    Ledger ledger) {

  boolean wasTold(Wish wish, String reason) {
    return events.stream()
        .anyMatch(event -> event.service().equals(wish.name()) && event.reason().equals(reason));
  }

  List<Wish> wanted() {
    return wishes.stream().filter(Wish::isWanted).toList();
  }

  Optional<Wish> ownerOf(Item item) {
    return wishes.stream()
        .filter(wish -> ledger.isHomeMade(item) && wish.isDescribedBy(item))
        .findFirst();
  }

  boolean owns(Wish wish, Item item) {
    return ledger.isHomeMade(item) && wish.isDescribedBy(item);
  }

  public List<Item> listenersOf(Wish wish, Item balancer) {
    return balancer.staying("listeners").stream()
        .filter(listener -> ledger.isHomeMade(listener) && wish.names(listener))
        .toList();
  }

  /** Every load balancer that the Service owns, is on, or is told to share. */
  public List<Item> balancersOf(Wish wish) {
    return cloud.balancers().stream()
        .filter(
            balancer ->
                owns(wish, balancer)
                    || !listenersOf(wish, balancer).isEmpty()
                    || (ledger.joinable.contains(balancer.id())
                        && balancer.texts("tags").contains(wish.balancerName()))
                    || balancer.id().equals(ledger.shares.get(wish.uid())))
        .toList();
  }

  /** Empty if nothing is published. */
  String addressOf(Wish wish) {
    return wish.service().ingress().isEmpty() ? "" : ledger.addresses.getOrDefault(wish.uid(), "");
  }

  /** The load balancer that the Service's clients reach. */
  public Optional<Item> servingOf(Wish wish) {
    return balancersOf(wish).stream()
        .filter(balancer -> cloud.answersAt(balancer, addressOf(wish)))
        .findFirst();
  }

  public Optional<Item> groupOf(Wish wish) {
    return cloud.groups().stream()
        .filter(group -> group.text("name").contains(wish.uid()))
        .findFirst();
  }

  /** A guest has its host's address, and so cannot keep one that the host has lost. */
  public boolean followsItsHost(Wish wish, String oldAddress) {
    return balancersOf(wish).stream()
        .noneMatch(balancer -> owns(wish, balancer) || cloud.answersAt(balancer, oldAddress));
  }

  boolean anyNodeIsEligible() {
    return nodes.stream().anyMatch(Wish::isEligible);
  }

  boolean cannotRestrict(Wish wish) {
    return wish.isRestricted() && !offer.listenersRestrict() && !offer.groupsRestrict();
  }

  /** Takes a step of the history that starts from here, and notes which proofs it destroyed. */
  public void follow(Supplier<Facts> step) {
    var provable = provable();
    step.get().noteLosses(provable, cloud.resources());
  }

  private void noteLosses(Set<String> lost, Map<String, Item> known) {
    Stream.concat(cloud.balancers().stream(), cloud.floatingIps().stream())
        .filter(item -> !known.containsKey(item.id()) && ownerOf(item).isPresent())
        .forEach(inherited -> lost.add(inherited.id()));
    lost.removeAll(provable());
    lost.retainAll(cloud.resources().keySet());
    ledger.unprovable.addAll(lost);
    noteKept();
  }

  void noteKept() {
    cloud.floatingIps().stream()
        .filter(
            ip ->
                ownerOf(ip)
                    .filter(owner -> owner.annotation("keep-floatingip").equals("true"))
                    .isPresent())
        .forEach(ip -> ledger.kept.add(ip.id()));
    // The last guest to leave decides on the floating IP, as it does with upstream.
    wishes.stream()
        .filter(
            wish ->
                ledger.shares.containsKey(wish.uid())
                    && wish.annotation("keep-floatingip").equals("true"))
        .flatMap(
            wish ->
                cloud.floatingIps().stream()
                    .filter(
                        ip ->
                            cloud.balancers().stream()
                                .anyMatch(
                                    host ->
                                        host.id().equals(ledger.shares.get(wish.uid()))
                                            && host.text("vip_port_id")
                                                .equals(ip.text("port_id")))))
        .forEach(ip -> ledger.kept.add(ip.id()));
  }

  /** Ends the leave to move of each Service that has arrived. */
  public void noteArrivals() {
    wanted().stream()
        .filter(wish -> ledger.moving.contains(wish.uid()) && balancersOf(wish).size() == 1)
        .filter(wish -> !wish.isInternalMisspelt())
        .filter(
            wish ->
                ledger.shares.containsKey(wish.uid()) || owns(wish, balancersOf(wish).getFirst()))
        .filter(
            wish ->
                wish.annotation("moving-from").isEmpty()
                    && new Match(this, wish).difference().isEmpty())
        .forEach(wish -> ledger.moving.remove(wish.uid()));
  }

  /** The load balancers and floating IPs that the ownership table can tie to their Services. */
  private Set<String> provable() {
    var ids = new HashSet<String>();
    for (var wish : wishes) {
      var published = wish.service().ingress().stream().map(Ingress::ip).toList();
      var proven =
          cloud.balancers().stream()
              .filter(
                  balancer ->
                      owns(wish, balancer)
                          && !balancer.isGoing()
                          && isProven(wish, balancer, published))
              .toList();
      proven.forEach(balancer -> ids.add(balancer.id()));
      cloud.floatingIps().stream()
          .filter(ip -> owns(wish, ip))
          .filter(
              ip ->
                  ip.texts("tags").contains("occm_service_" + wish.uid())
                      || published.contains(ip.text("floating_ip_address"))
                      || proven.stream()
                          .anyMatch(
                              balancer -> balancer.text("vip_port_id").equals(ip.text("port_id"))))
          .forEach(ip -> ids.add(ip.id()));
    }
    return ids;
  }

  private boolean isProven(Wish wish, Item balancer, List<String> published) {
    var members =
        balancer.staying("pools").stream()
            .flatMap(pool -> pool.staying("members").stream())
            .map(member -> member.text("address"))
            .toList();
    var ourAddresses = nodes.stream().filter(cloud::hasServerOf).map(Wish::addressOf).toList();
    Predicate<String> leadsToIt =
        name -> !ledger.annotationsNeverStick && wish.annotation(name).contains(balancer.id());
    if (balancer.text("name").startsWith("kube_service_former_")
        && !leadsToIt.test("load-balancer-id")
        && !leadsToIt.test("bound-to")) {
      return false;
    }
    return balancer.hasTagStarting("occm_cluster_")
        || balancer.text("name").equals(wish.inTreeName())
        || leadsToIt.test("bound-to")
        || published.stream().anyMatch(address -> cloud.answersAt(balancer, address))
        || (!members.isEmpty() && ourAddresses.containsAll(members));
  }
}
