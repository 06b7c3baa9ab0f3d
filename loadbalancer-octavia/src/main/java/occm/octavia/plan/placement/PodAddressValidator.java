package occm.octavia.plan.placement;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;

/**
 * Finds the endpoints that are not pods of this cluster. Whoever can write an EndpointSlice can
 * list any address in it, and the load balancer would pass traffic there.
 */
record PodAddressValidator(PlanInput input) {
  private static final int ADDRESSES_SHOWN = 3;

  /** {@code targets} omits existing members, since they already serve. */
  public record Refused(Set<MemberTarget> targets, Optional<Problem> problem) {}

  Refused check() {
    var doubtful =
        input.listeners().stream()
            .flatMap(listener -> listener.pool().pods().orElse(List.of()).stream())
            .filter(
                pod ->
                    !pod.ofNodes()
                        && !Placement.isWithin(input.settings().podRanges(), pod.address()))
            .toList();
    var onNodePorts = doubtful.isEmpty() ? Set.<String>of() : addressesOfNodePorts();
    var foreign = doubtful.stream().filter(pod -> !onNodePorts.contains(pod.address())).toList();
    if (foreign.isEmpty()) {
      return new Refused(Set.of(), Optional.empty());
    }
    var serving =
        input.target().map(Claim::members).orElse(List.of()).stream()
            .map(member -> Addresses.canonical(member.address()))
            .collect(toSet());
    var addresses = foreign.stream().map(PoolSpec.Pod::address).distinct().toList();
    return new Refused(
        foreign.stream()
            .filter(pod -> !serving.contains(pod.address()))
            .map(MemberTarget::of)
            .collect(toSet()),
        Optional.of(
            new Problem(
                Reason.LOAD_BALANCER_ENDPOINTS_REFUSED,
                "The Service's endpoints include %s, outside the Nodes' pod ranges and ports. No such address becomes a member."
                    .formatted(Phrases.atMost(ADDRESSES_SHOWN, addresses)),
                "Remove those endpoints. If they are pods, ask the cluster's operator to list the pod network in pod-ranges, in cloud.conf.")));
  }

  private Set<String> addressesOfNodePorts() {
    var ports = input.ask(new Lookup.ServerPorts()).ofAll(input.nodes());
    return ports.flatMap(PortView::addressesOf).collect(toSet());
  }
}
