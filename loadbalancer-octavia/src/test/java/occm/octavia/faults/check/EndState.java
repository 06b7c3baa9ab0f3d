package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;
import static occm.octavia.faults.check.Violation.Rule.CLOUD_MATCHES;
import static occm.octavia.faults.check.Violation.Rule.NOTHING_LEFT_OVER;
import static occm.octavia.faults.check.Violation.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks where a history has ended. */
public final class EndState {
  private final Facts facts;
  private final List<Wish> reported = new ArrayList<>();

  private EndState(Facts facts) {
    this.facts = facts;
  }

  /** Returns how many Services rightly differ from the cloud, and say so. */
  public static int check(Facts facts) {
    var end = new EndState(facts);
    facts.wishes().forEach(end::checkService);
    facts.cloud().balancers().forEach(end::checkBalancer);
    facts.cloud().floatingIps().forEach(end::checkFloatingIp);
    end.checkGroupsAndPorts();
    end.checkNodes();
    return end.reported.size();
  }

  private void checkService(Wish wish) {
    var difference =
        wish.isWanted()
            ? new Match(facts, wish).difference()
            : Optional.of("it still has the finalizer").filter(_ -> wish.service().hasFinalizer());
    if (difference.isEmpty()) {
      return;
    }
    var due = new Obstacles(facts, wish).reasons();
    var condition = wish.service().condition();
    require(
        condition
            .filter(shown -> !shown.status().equals("True") && due.contains(shown.reason()))
            .isPresent(),
        CLOUD_MATCHES,
        "%s: %s. It may report %s, and reports %s",
        wish.name(),
        difference.get(),
        due,
        condition);
    if (due.equals(Set.of(Obstacles.INVALID))) {
      var members = new Match(facts, wish).differenceInMembers();
      require(
          members.isEmpty(),
          CLOUD_MATCHES,
          "%s, despite its invalid setting: %s",
          wish.name(),
          members);
    }
    reported.add(wish);
  }

  private void checkBalancer(Item balancer) {
    var ledger = facts.ledger();
    if (ledger.unprovable.contains(balancer.id())
        || reported.stream().anyMatch(wish -> facts.balancersOf(wish).contains(balancer))) {
      return;
    }
    // One that may serve, and is the Service's by name and members alone, stays with a warning.
    if (facts.cloud().floatingIpOn(balancer).isPresent()
        && facts
            .ownerOf(balancer)
            .filter(
                owner ->
                    owner.isWanted()
                        && !balancer.texts("tags").contains("occm_service_" + owner.uid())
                        && facts.wasTold(owner, "LoadBalancerLeftOver"))
            .isPresent()) {
      return;
    }
    var users =
        facts.wanted().stream()
            .filter(wish -> facts.servingOf(wish).equals(Optional.of(balancer)))
            .toList();
    // The last guest leaves a load balancer that holds a listener made by hand.
    boolean holdsOthers =
        ledger.joinable.contains(balancer.id())
            && !balancer.items("listeners").stream().allMatch(ledger::isHomeMade);
    require(
        !ledger.isHomeMade(balancer) || !users.isEmpty() || holdsOthers,
        NOTHING_LEFT_OVER,
        "%s serves no Service",
        balancer);
    for (var listener : balancer.items("listeners")) {
      require(
          !ledger.isHomeMade(listener) || users.stream().anyMatch(user -> user.names(listener)),
          NOTHING_LEFT_OVER,
          "%s serves no Service",
          listener);
    }
    for (var pool : balancer.items("pools")) {
      require(
          !ledger.isHomeMade(pool) || !pool.items("listeners").isEmpty(),
          NOTHING_LEFT_OVER,
          "%s has no listener",
          pool);
    }
    // On another's load balancer, only an annotation shows whose a guest's tag is.
    boolean ours = ledger.isHomeMade(balancer);
    if (ours || !ledger.annotationsWereStripped) {
      for (var tag : balancer.texts("tags")) {
        require(
            !tag.startsWith("kube_service_")
                || (!ours && tag.equals(balancer.text("name")))
                || users.stream().anyMatch(user -> user.balancerName().equals(tag)),
            NOTHING_LEFT_OVER,
            "%s still has the tag %s",
            balancer,
            tag);
      }
    }
  }

  private void checkFloatingIp(Item ip) {
    var ledger = facts.ledger();
    require(
        !ledger.isHomeMade(ip)
            || !ip.text("port_id").isEmpty()
            || ledger.kept.contains(ip.id())
            || ledger.unprovable.contains(ip.id())
            || reported.stream()
                .anyMatch(
                    wish ->
                        wish.isDescribedBy(ip)
                            || facts.addressOf(wish).equals(ip.text("floating_ip_address"))),
        NOTHING_LEFT_OVER,
        "floating IP %s is attached to nothing",
        ip);
  }

  private void checkGroupsAndPorts() {
    var cloud = facts.cloud();
    for (var group : cloud.groups()) {
      require(
          !facts.ledger().isHomeMade(group)
              || facts.wanted().stream()
                  .anyMatch(wish -> facts.groupOf(wish).equals(Optional.of(group)))
              || reported.stream().anyMatch(wish -> group.text("name").contains(wish.uid())),
          NOTHING_LEFT_OVER,
          "%s serves no Service",
          group);
    }
    for (var port : cloud.ports()) {
      require(
          !facts.ledger().isHomeMade(port)
              || facts.ledger().mayHaveMissedARefusal
              || !port.text("device_owner").equals("Octavia")
              || cloud.balancers().stream()
                  .anyMatch(balancer -> balancer.text("vip_port_id").equals(port.id())),
          NOTHING_LEFT_OVER,
          "VIP port %s has no load balancer",
          port);
    }
  }

  private void checkNodes() {
    var cloud = facts.cloud();
    facts
        .nodes()
        .forEach(
            node ->
                require(
                    cloud.hasServerOf(node),
                    NOTHING_LEFT_OVER,
                    "Node %s has no server",
                    node.name()));
    if (!facts.offer().routes()) {
      return;
    }
    var wanted =
        facts.nodes().stream()
            .map(node -> node.podCidrs().getFirst() + " via " + Wish.addressOf(node))
            .collect(toSet());
    var routes =
        cloud.routes().stream()
            .filter(route -> route.startsWith(Offer.POD_RANGES))
            .collect(toSet());
    require(routes.equals(wanted), CLOUD_MATCHES, "the routes are %s, not %s", routes, wanted);
    var pairs =
        cloud.ports().stream()
            .flatMap(
                port ->
                    port.items("allowed_address_pairs").stream()
                        .map(
                            pair ->
                                pair.text("ip_address")
                                    + " via "
                                    + port.items("fixed_ips").getFirst().text("ip_address")))
            .collect(toSet());
    require(
        pairs.containsAll(wanted),
        CLOUD_MATCHES,
        "the address pairs are %s, not %s",
        pairs,
        wanted);
    // Only its route shows that a pair is the controller's.
    require(
        facts.ledger().routesWereEdited || wanted.containsAll(pairs),
        NOTHING_LEFT_OVER,
        "the address pairs are %s, not %s",
        pairs,
        wanted);
  }
}
