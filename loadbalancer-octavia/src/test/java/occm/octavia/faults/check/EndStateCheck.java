package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;
import static occm.octavia.faults.check.Violation.Rule.CLOUD_MATCHES;
import static occm.octavia.faults.check.Violation.Rule.NOTHING_LEFT_OVER;
import static occm.octavia.faults.check.Violation.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import occm.octavia.faults.check.Setup.Option;

/** Checks the state in which a history has ended. */
public final class EndStateCheck {
  private final Facts facts;
  private final List<DesiredService> reported = new ArrayList<>();
  private final SortedMap<String, String> notReady = new TreeMap<>();

  private EndStateCheck(Facts facts) {
    this.facts = facts;
  }

  /** Returns, by name, the reason of each Service that is rightly not Ready or not yet deleted. */
  public static SortedMap<String, String> check(Facts facts) {
    var end = new EndStateCheck(facts);
    new GroupCheck(facts).check();
    facts.services().forEach(end::checkService);
    facts.cloud().balancers().forEach(end::checkBalancer);
    facts.cloud().floatingIps().forEach(end::checkFloatingIp);
    end.checkGroupsAndPorts();
    end.checkNodes();
    return end.notReady;
  }

  private void checkService(DesiredService desired) {
    var difference =
        desired.isWanted()
            ? new ServiceComparison(facts, desired).difference()
            : Optional.of("it still has the finalizer")
                .filter(_ -> desired.service().hasFinalizer());
    if (difference.isPresent() || (desired.isWanted() && !desired.reason().equals("Ready"))) {
      notReady.put(desired.name(), desired.reason());
    }
    if (difference.isEmpty()) {
      return;
    }
    var due = new ExpectedReasons(facts, desired).reasons();
    var condition = desired.service().condition();
    require(
        condition
            .filter(shown -> !shown.status().equals("True") && due.contains(shown.reason()))
            .isPresent(),
        CLOUD_MATCHES,
        "%s: %s. It may report %s, and reports %s",
        desired.name(),
        difference.get(),
        due,
        condition);
    if (Set.of(ExpectedReasons.INVALID, ExpectedReasons.UNSUPPORTED).containsAll(due)) {
      var members = new ServiceComparison(facts, desired).differenceInMembers();
      require(
          members.isEmpty(),
          CLOUD_MATCHES,
          "%s, despite its invalid setting: %s",
          desired.name(),
          members);
    }
    reported.add(desired);
  }

  private void checkBalancer(Item balancer) {
    var truth = facts.truth();
    if (truth.unprovable.contains(balancer.id())
        || reported.stream().anyMatch(desired -> facts.balancersOf(desired).contains(balancer))) {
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
                        && facts.hasEvent(owner, "LoadBalancerLeftOver"))
            .isPresent()) {
      return;
    }
    var users =
        facts.wanted().stream()
            .filter(desired -> facts.servingOf(desired).equals(Optional.of(balancer)))
            .toList();
    // The last guest leaves a load balancer that holds a listener made by hand.
    boolean holdsOthers =
        truth.joinable.contains(balancer.id())
            && !balancer.items("listeners").stream().allMatch(truth::isOurs);
    require(
        !truth.isOurs(balancer)
            || !users.isEmpty()
            || holdsOthers
            || ProtectionCheck.isLeftProtected(facts, balancer),
        NOTHING_LEFT_OVER,
        "%s serves no Service",
        balancer);
    for (var listener : balancer.items("listeners")) {
      require(
          !truth.isOurs(listener) || users.stream().anyMatch(user -> user.names(listener)),
          NOTHING_LEFT_OVER,
          "%s serves no Service",
          listener);
    }
    for (var pool : balancer.items("pools")) {
      require(
          !truth.isOurs(pool) || !pool.items("listeners").isEmpty(),
          NOTHING_LEFT_OVER,
          "%s has no listener",
          pool);
    }
    // On another's load balancer, only an annotation shows whose a guest's tag is.
    boolean ours = truth.isOurs(balancer);
    if (ours || !truth.annotationsWereStripped) {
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
    var truth = facts.truth();
    require(
        !truth.isOurs(ip)
            || !ip.text("port_id").isEmpty()
            || truth.kept.contains(ip.id())
            || truth.unprovable.contains(ip.id())
            || (ip.texts("tags").contains("occm_protected") && !truth.protectedIds.isEmpty())
            || facts.wanted().stream()
                .anyMatch(
                    desired ->
                        desired
                            .annotation(DesiredService.FLOATING_IP)
                            .equals(ip.text("floating_ip_address")))
            || reported.stream()
                .anyMatch(
                    desired ->
                        desired.isDescribedBy(ip)
                            || desired.requestedAddress().equals(ip.text("floating_ip_address"))
                            || facts.addressOf(desired).equals(ip.text("floating_ip_address"))),
        NOTHING_LEFT_OVER,
        "floating IP %s is attached to nothing",
        ip);
  }

  private void checkGroupsAndPorts() {
    var cloud = facts.cloud();
    for (var group : cloud.groups()) {
      require(
          !facts.truth().isOurs(group)
              || facts.wanted().stream()
                  .anyMatch(desired -> facts.groupOf(desired).equals(Optional.of(group)))
              || reported.stream()
                  .anyMatch(desired -> group.text("name").endsWith(desired.suffix('-'))),
          NOTHING_LEFT_OVER,
          "%s serves no Service",
          group);
    }
    for (var port : cloud.ports()) {
      require(
          !facts.truth().isOurs(port)
              || facts.truth().abandonedPorts.isExcused(port.id())
              || !port.text("name").matches("(octavia-lb|ovn-lb-vip)-.*")
              || reported.stream()
                  .anyMatch(desired -> desired.annotation("abandoned-ports").contains(port.id()))
              || cloud.balancers().stream()
                  .anyMatch(
                      balancer ->
                          balancer.text("vip_port_id").equals(port.id())
                              || balancer.items("additional_vips").stream()
                                  .anyMatch(vip -> vip.text("port_id").equals(port.id()))),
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
    if (!facts.setup().has(Option.ROUTES)) {
      return;
    }
    var wanted =
        facts.nodes().stream()
            .map(node -> node.podCidrs().getFirst() + " via " + DesiredService.addressOf(node))
            .collect(toSet());
    var routes =
        cloud.routes().stream()
            .filter(route -> route.startsWith(Setup.POD_RANGES))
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
            .filter(pair -> pair.startsWith(Setup.POD_RANGES))
            .collect(toSet());
    require(
        pairs.containsAll(wanted),
        CLOUD_MATCHES,
        "the address pairs are %s, not %s",
        pairs,
        wanted);
    // Only its route shows that a pair is the controller's.
    require(
        facts.truth().routesWereEdited || wanted.containsAll(pairs),
        NOTHING_LEFT_OVER,
        "the address pairs are %s, not %s",
        pairs,
        wanted);
  }
}
