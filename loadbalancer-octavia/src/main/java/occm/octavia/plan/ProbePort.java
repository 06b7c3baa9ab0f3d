package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.Capabilities;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Octavia.Kind;

/**
 * The Neutron port that ovn's probes come from. The provider makes one for a subnet's first
 * monitored member, without a lock. If it makes two, every later change to such members fails
 * there.
 *
 * @param place the settings that choose the members' subnets
 */
public record ProbePort(List<Object> place) {
  /** Present if these steps have the provider make the port, unless it exists. */
  public static Optional<ProbePort> neededBy(Plan plan, List<Step> due) {
    boolean probes =
        plan.input().listeners().stream()
                .anyMatch(listener -> listener.pool().monitor().isPresent())
            && due.stream()
                .anyMatch(
                    step ->
                        step.is(OctaviaAction.CreateLoadBalancer.class)
                            || step.is(OctaviaAction.MemberWrite.class)
                            || step.creates(Kind.MONITOR));
    return of(plan).filter(_ -> probes);
  }

  /** Present if a monitored member shows that the port exists, and will go on existing. */
  public static Optional<ProbePort> shownBy(Plan plan) {
    boolean probed =
        plan.pending().isEmpty()
            && plan.steps().stream()
                .noneMatch(
                    step ->
                        step.deletes(Kind.MONITOR)
                            || step.deletes(Kind.POOL)
                            || step.is(OctaviaAction.DeleteLoadBalancer.class))
            && plan.target().stream()
                .flatMap(Claim::pools)
                .anyMatch(pool -> pool.monitor().isPresent() && !pool.members().isEmpty());
    return of(plan).filter(_ -> probed);
  }

  private static Optional<ProbePort> of(Plan plan) {
    var input = plan.input();
    if (input.deleting() || !input.can(Capabilities.Feature.PROBES_BY_PORT)) {
      return Optional.empty();
    }
    var members = input.members();
    var vip = input.vip();
    return Optional.of(
        new ProbePort(
            List.of(
                members.subnetId(),
                members.families(),
                members.selector(),
                vip.subnetId(),
                vip.networkId(),
                vip.portId())));
  }
}
