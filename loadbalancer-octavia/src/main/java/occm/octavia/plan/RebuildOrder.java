package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.check.QuotaValidator;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.floatingip.FloatingIpPlanner;
import occm.octavia.plan.placement.Placement;
import occm.openstack.octavia.LoadBalancer;

/**
 * Decides whether a rebuild can make the new load balancer before it deletes the {@code old} one.
 */
public record RebuildOrder(PlanInput input, Placement placement, Claim old) {
  /** Completes "since ...". Empty if the floating IP can move from the one to the other. */
  public Optional<String> whyBreakFirst() {
    return whyNoMove()
        .or(
            () ->
                new QuotaValidator(input, placement)
                    .lackBeside(old)
                    .map("the quota of %s has no room for both"::formatted));
  }

  /** The same whatever the quota is. */
  public Optional<String> whyNoMove() {
    var floating = input.floatingIps().on(old.loadBalancer());
    if (floating.isEmpty()
        || !input.vip().wantsFloatingIp()
        || input.spec().isDualStack()
        || Addresses.isDualStack(old.loadBalancer())) {
      return Optional.of("a VIP is the address");
    }
    if (!input.vip().portId().isEmpty()) {
      return Optional.of("port-id chooses the VIP");
    }
    if (!new FloatingIpPlanner(input, placement, new Draft()).keeps(floating.get().ip())) {
      return Optional.of("the floating IP changes too");
    }
    return Optional.of("this Octavia has no tags to tell the two apart")
        .filter(_ -> !input.hasTags());
  }

  /** Whether another Service's rebuild holds quota that it will give back. */
  public boolean isAnotherUnderWay() {
    var names =
        input
            .peers()
            .filter(
                peer ->
                    !peer.sharing().recreate().isEmpty()
                        && peer.failure().isEmpty()
                        && !old.tags().contains(input.names().of(peer.owner()).loadBalancer()))
            .map(peer -> input.names().of(peer.owner()).loadBalancer())
            .toList();
    var found =
        names.isEmpty()
            ? List.<LoadBalancer>of()
            : input.ask(new Lookup.LoadBalancersTagged(names));
    return names.stream()
        .anyMatch(
            name ->
                found.stream()
                        .filter(
                            root ->
                                root.tags().contains(name)
                                    && !Tags.namesAnotherCluster(
                                        root.tags(), input.names().clusterId()))
                        .count()
                    > 1);
  }
}
