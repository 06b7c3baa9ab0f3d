package occm.octavia.reconcile.metrics;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Member;

/**
 * What clients find on one of an owner's ports, whatever its condition says: an owner with an
 * invalid setting, or in the middle of a rebuild, may well serve.
 *
 * @param serves whether the owner's address leads to a member that is up
 * @param drained the members with the weight 0
 */
record PortHealth(ListenerKey port, boolean serves, int up, int down, int drained) {

  /** Empty while Octavia updates the load balancer, whose children are then not read. */
  static Optional<List<PortHealth>> of(Plan plan) {
    if (plan.request().deleting()) {
      return Optional.of(List.of());
    }
    var reached =
        plan.input().claims().all().stream().filter(claim -> isReached(claim, plan)).toList();
    if (reached.stream().anyMatch(claim -> claim.loadBalancer().isPending())) {
      return Optional.empty();
    }
    return Optional.of(
        plan.input().listeners().stream()
            .map(ListenerSpec::key)
            .distinct()
            .map(
                port ->
                    reached.stream()
                        .filter(claim -> claim.listenerOn(port).isPresent())
                        .findFirst()
                        .map(claim -> of(port, claim, true))
                        .or(() -> plan.target().map(claim -> of(port, claim, false)))
                        .orElse(new PortHealth(port, false, 0, 0, 0)))
            .toList());
  }

  private static PortHealth of(ListenerKey port, Claim claim, boolean reached) {
    var pool = claim.poolOn(port);
    var members = claim.membersOn(port);

    int up =
        (int)
            members.stream().filter(Member::takesTraffic).filter(passesProbes(port, claim)).count();
    int drained = (int) members.stream().filter(member -> member.weight() == 0).count();
    boolean enabled =
        claim.loadBalancer().adminStateUp()
            && claim.listenerOn(port).filter(Listener::adminStateUp).isPresent()
            && pool.filter(found -> found.pool().adminStateUp()).isPresent();
    return new PortHealth(
        port, reached && enabled && up > 0, up, members.size() - up - drained, drained);
  }

  /** Members may have been read several drift checks ago, so their parents' statuses come first. */
  private static Predicate<Member> passesProbes(ListenerKey port, Claim claim) {
    var status = claim.loadBalancer().operatingStatus();
    // ovn leaves the last verdict of a monitor that has gone.
    if (claim.poolOn(port).flatMap(ObservedPool::monitor).isEmpty() || status.equals("ONLINE")) {
      return _ -> true;
    }
    // A pool without a healthy member puts an amphora in ERROR, and with ovn its listener.
    boolean poolIsDown =
        (status.equals("ERROR") && claim.observed().pools().size() == 1)
            || claim
                .listenerOn(port)
                .filter(listener -> listener.operatingStatus().equals("ERROR"))
                .isPresent();
    return member -> !poolIsDown && !member.operatingStatus().equals("ERROR");
  }

  /** Whether the address that is published, or is about to be, leads to this load balancer. */
  private static boolean isReached(Claim claim, Plan plan) {
    var root = claim.loadBalancer();
    if (claim.role() == Claim.Role.FOREIGN || root.isBeingCreated() || root.isBeingDeleted()) {
      return false;
    }
    var request = plan.request();
    var addresses =
        Stream.concat(
            root.vipAddresses().stream(), Stream.of(plan.input().observed().addressOf(root)));
    return (!plan.addresses().isEmpty() && plan.target().equals(Optional.of(claim)))
        || (request.status().isPublished()
            && addresses.map(Addresses::canonical).anyMatch(request.knownAddresses()::contains));
  }
}
