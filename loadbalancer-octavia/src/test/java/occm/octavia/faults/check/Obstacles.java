package occm.octavia.faults.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Why a Service may rightly differ from the cloud. Each comes with the report that is then due. */
record Obstacles(Facts facts, Wish wish) {
  static final String INVALID = "InvalidSetting";

  /** The reasons of which its condition must give one. None if the Service has to match. */
  Set<String> reasons() {
    var reasons = new TreeSet<String>();
    for (var balancer : facts.balancersOf(wish)) {
      if (balancer.status().startsWith("PENDING_")) {
        reasons.add("LoadBalancerStuck");
      } else if (balancer.status().equals("ERROR") && mustBeKept(balancer)) {
        reasons.add("LoadBalancerInError");
      }
    }
    if (wish.isWanted()) {
      inSettings(reasons);
      inOwnership(reasons);
      inAddress(reasons);
      inSharing(reasons);
    }
    return reasons;
  }

  private boolean mustBeKept(Item balancer) {
    boolean shared =
        !facts.owns(wish, balancer)
            || balancer.texts("tags").stream()
                .anyMatch(
                    tag -> tag.startsWith("kube_service_") && !tag.endsWith("_" + wish.name()));
    boolean served =
        !facts.addressOf(wish).isEmpty()
            || facts.cloud().floatingIpOn(balancer).isPresent()
            || !isStampedForIt(balancer);
    return shared
        || (wish.isWanted()
            && served
            && (!wish.annotation("recreate").equals(balancer.id()) || !couldBuild()));
  }

  private boolean isStampedForIt(Item balancer) {
    return balancer.texts("tags").contains("occm_service_" + wish.uid());
  }

  private boolean couldBuild() {
    return facts.anyNodeIsEligible()
        && !wish.isInternalMisspelt()
        && !facts.cannotRestrict(wish)
        && wish.annotation("class").isEmpty();
  }

  private void inSettings(Set<String> reasons) {
    boolean needsBuilding =
        facts
            .servingOf(wish)
            .filter(balancer -> !wish.annotation("recreate").equals(balancer.id()))
            .filter(
                balancer ->
                    facts.owns(wish, balancer) || facts.ledger().shares.containsKey(wish.uid()))
            .isEmpty();
    if (!wish.annotation("class").isEmpty() || (needsBuilding && wish.isInternalMisspelt())) {
      reasons.add(INVALID);
    }
    if (needsBuilding && !facts.anyNodeIsEligible()) {
      reasons.add("UnAvailableLoadBalancer");
    }
    if (facts.cannotRestrict(wish)) {
      reasons.add("LoadBalancerSourceRangesIgnored");
    }
  }

  private void inOwnership(Set<String> reasons) {
    boolean hasOwn =
        facts.cloud().balancers().stream()
            .anyMatch(
                balancer ->
                    facts.owns(wish, balancer)
                        && !facts.ledger().unprovable.contains(balancer.id()));
    for (var balancer : facts.cloud().balancers()) {
      boolean named = balancer.id().equals(wish.annotation("load-balancer-id"));
      boolean rebuilding =
          facts.balancersOf(wish).stream()
              .anyMatch(own -> own.id().equals(wish.annotation("recreate")));
      boolean namesake =
          wish.isDescribedBy(balancer)
              && (!facts.ledger().isHomeMade(balancer)
                  || facts.ledger().unprovable.contains(balancer.id()));
      if (namesake && (named || rebuilding || !hasOwn)) {
        // Under an earlier cluster name, it is not even found.
        reasons.add(
            balancer.text("name").equals(wish.balancerName()) || named
                ? "LoadBalancerNotOurs"
                : "LoadBalancerMissing");
      }
    }
  }

  private void inAddress(Set<String> reasons) {
    var address =
        wish.service().spec().loadBalancerIp().isEmpty()
            ? facts.addressOf(wish)
            : wish.service().spec().loadBalancerIp();
    if (!facts.ledger().takenAway.contains(address) || facts.servingOf(wish).isPresent()) {
      return;
    }
    boolean canBeHadAgain =
        address.startsWith("10.")
            ? wish.isInternal()
                && facts.cloud().ports().stream()
                    .flatMap(port -> port.items("fixed_ips").stream())
                    .noneMatch(fixed -> fixed.text("ip_address").equals(address))
            : !wish.isInternal()
                && facts
                    .cloud()
                    .floatingIpAt(address)
                    .filter(ip -> ip.text("port_id").isEmpty() && isItsOwn(ip))
                    .isPresent();
    if (!canBeHadAgain) {
      reasons.addAll(List.of("LoadBalancerMissing", "FloatingIpInUse", "OpenStackRefused"));
    }
  }

  private boolean isItsOwn(Item ip) {
    return (facts.owns(wish, ip) && !facts.ledger().unprovable.contains(ip.id()))
        || !wish.service().spec().loadBalancerIp().isEmpty();
  }

  private void inSharing(Set<String> reasons) {
    var id = facts.ledger().shares.getOrDefault(wish.uid(), "");
    if (!id.isEmpty() && facts.cloud().balancer(id).isEmpty()) {
      reasons.addAll(List.of("LoadBalancerNotFound", "LoadBalancerMissing"));
    }
    // Without the address beside it, an ID that leads nowhere could be a user's typo.
    var named = wish.annotation("load-balancer-id");
    if (!named.isEmpty()
        && facts.cloud().balancer(named).isEmpty()
        && facts.addressOf(wish).isEmpty()
        && wish.annotation("load-balancer-address").isEmpty()
        && !facts.ledger().takenAway.isEmpty()) {
      reasons.add("LoadBalancerNotFound");
    }
    var ports = wish.service().spec().ports().stream().map(port -> "" + port.port()).toList();
    for (var balancer : facts.balancersOf(wish)) {
      var others = new ArrayList<>(balancer.items("listeners"));
      others.removeAll(facts.listenersOf(wish, balancer));
      long otherUsers =
          balancer.texts("tags").stream()
              .filter(tag -> tag.startsWith("kube_service_") && !tag.equals(wish.balancerName()))
              .count();
      boolean guest = !facts.owns(wish, balancer);
      if (others.stream().anyMatch(listener -> ports.contains(listener.text("protocol_port")))) {
        reasons.add("LoadBalancerPortInUse");
      }
      if (guest
          && (wish.isInternal()
              || otherUsers >= 2
              || facts.cloud().floatingIpOn(balancer).isEmpty())) {
        reasons.add("LoadBalancerNotShareable");
      }
      if (wish.annotation("recreate").equals(balancer.id()) && (guest || otherUsers > 0)) {
        reasons.add("LoadBalancerShared");
      }
    }
  }
}
