package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.floatingip.FloatingIpPlanner;
import occm.octavia.plan.path.PathModel;
import occm.octavia.plan.pool.TrafficValidator;

/** Finds what the old load balancer does for clients, and its successor would not. */
record SuccessorCheck(Assessment old, Assessment next) {
  /** What shows before the successor exists. */
  List<Problem> beforehand() {
    var problems = new ArrayList<>(unreachable().stream().toList());
    for (var listener : next.input().listeners()) {
      var before = served(listener.key());
      if (before.isPresent()) {
        new PathModel(next.input(), next.placement()).whyClosed(listener).ifPresent(problems::add);
        if (next.input().members().localTraffic()
            && before.get().pool().monitor().isPresent()
            && listener.pool().monitor().isEmpty()) {
          problems.addAll(next.findings().unapplied);
        }
      }
    }
    return problems.stream().map(SuccessorCheck::refusal).toList();
  }

  /** What shows once the successor is complete, and its monitors have had time to probe. */
  List<Problem> of(Claim successor) {
    return next.input().listeners().stream()
        .map(ListenerSpec::key)
        .filter(key -> served(key).isPresent())
        .flatMap(key -> faultsOn(next.input(), successor, key).stream())
        .map(SuccessorCheck::refusal)
        .toList();
  }

  /**
   * Present if the old load balancer answers on this port. A port that does not has nothing to
   * lose.
   */
  private Optional<ListenerSpec> served(ListenerKey key) {
    var claim = old.input().target().orElseThrow();
    return old.input().listeners().stream()
        .filter(
            one ->
                one.key().equals(key)
                    && claim.listenerOn(key).isPresent()
                    && faultsOn(old.input(), claim, key).isEmpty())
        .filter(one -> new PathModel(old.input(), old.placement()).whyClosed(one).isEmpty())
        .findFirst();
  }

  private static List<Problem> faultsOn(PlanInput input, Claim claim, ListenerKey key) {
    var faults = new ArrayList<>(new TrafficValidator(input, claim).problemsOn(key));
    if (claim
        .listenerOn(key)
        .filter(listener -> listener.operatingStatus().equals("ERROR"))
        .isPresent()) {
      faults.add(
          new Problem(
              Reason.MEMBER_UNHEALTHY,
              "Every member of %s fails its health check on load balancer %s."
                  .formatted(key, claim.id()),
              "Check that the Nodes admit traffic from that load balancer's subnet."));
    }
    return faults;
  }

  /** Neutron attaches a floating IP only through a router that has its network as the gateway. */
  private Optional<Problem> unreachable() {
    var root = old.input().target().orElseThrow().loadBalancer();
    var input = next.input();
    var subnets = next.placement().vipSubnets();
    var ip =
        input
            .observed()
            .floatingIpOn(root)
            .filter(
                one ->
                    input.vip().wantsFloatingIp()
                        && new FloatingIpPlanner(input, next.placement(), new Draft()).keeps(one));
    if (ip.isEmpty() || subnets.size() != 1 || subnets.getFirst().id().equals(root.vipSubnetId())) {
      return Optional.empty();
    }
    var routing = input.ask(new Lookup.RecentRouting(true));
    var subnet = subnets.getFirst();
    // If the project sees no router on the old subnet either, the routers are another project's.
    boolean reached =
        routing.on(root.vipSubnetId()).isEmpty()
            || routing.on(subnet.id()).stream()
                .anyMatch(
                    router ->
                        router
                            .gatewayNetworkId()
                            .equals(Optional.of(ip.get().floatingNetworkId())));
    return reached
        ? Optional.empty()
        : Optional.of(
            new Problem(
                Reason.SUBNETS_NOT_ROUTED,
                "No router joins the VIP's subnet %s (%s) to the network of floating IP %s."
                    .formatted(subnet.id(), subnet.cidr(), ip.get().floatingIpAddress()),
                "Give the subnet an interface on a router with that gateway, or choose another subnet-id."));
  }

  private static Problem refusal(Problem why) {
    return why.reworded(
        "The old load balancer was kept, since a new one would not serve. " + why.cause(),
        why.fix());
  }
}
