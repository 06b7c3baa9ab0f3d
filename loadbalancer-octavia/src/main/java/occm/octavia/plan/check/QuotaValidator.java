package occm.octavia.plan.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.MemberChooser;
import occm.openstack.quota.Quota;
import occm.openstack.quota.Quota.Resource;

/** Checks the quota before a load balancer is created or a serving resource is replaced. */
public record QuotaValidator(PlanInput input, Placement placement) {
  public List<Problem> errors(List<Step> steps) {
    boolean replaces = Replacement.isAmong(steps);
    if (!replaces && !Step.any(steps, OctaviaAction.CreateLoadBalancer.class)) {
      return List.of();
    }
    // A cached count could still include the load balancer that a rebuild just deleted.
    boolean fresh = replaces || !input.saved().replaced().isEmpty();
    var quotas = new ArrayList<>(input.ask(new Lookup.OctaviaQuotas(fresh)));
    boolean allocates = replaces && Step.any(steps, FloatingIpAction.Allocate.class);
    if (allocates) {
      quotas.addAll(input.ask(new Lookup.NeutronQuotas()));
    }
    var errors = new ArrayList<Problem>();
    for (var quota : quotas) {
      int wanted =
          wanted(
              quota.resource(), Step.any(steps, OctaviaAction.CreateLoadBalancer.class), allocates);
      int needed = quota.used() - held(quota.resource()) + wanted;
      if (wanted > 0 && needed > quota.limit()) {
        errors.add(
            Problem.ofQuota(
                new Problem.Shortage(quota.resource().toString(), wanted),
                "The project's quota of %d %s has no room for this Service's %d, so nothing was created or deleted."
                    .formatted(quota.limit(), quota.resource(), wanted),
                "Ask for a larger quota, or see whether the orphans command finds some to delete."));
      }
    }
    return errors;
  }

  /** The first resource of which the project cannot have a second load balancer's worth. */
  public Optional<Resource> lackBeside(Claim old) {
    var ofGuests =
        old.otherListeners().stream()
            .flatMap(listener -> old.poolOf(listener).stream())
            .map(ObservedPool::pool)
            .toList();
    return input.ask(new Lookup.OctaviaQuotas(true)).stream()
        .filter(
            quota -> {
              int wanted =
                  wanted(quota.resource(), true, false)
                      + switch (quota.resource()) {
                        case LISTENERS, POOLS -> ofGuests.size();
                        case MEMBERS ->
                            ofGuests.stream().mapToInt(pool -> pool.members().size()).sum();
                        case HEALTH_MONITORS ->
                            (int)
                                ofGuests.stream()
                                    .filter(pool -> !pool.healthmonitorId().isEmpty())
                                    .count();
                        case LOAD_BALANCERS,
                            FLOATING_IPS,
                            PORTS,
                            SECURITY_GROUPS,
                            SECURITY_GROUP_RULES ->
                            0;
                      };
              return wanted > 0 && quota.used() + wanted > quota.limit();
            })
        .map(Quota::resource)
        .findFirst();
  }

  private int wanted(Resource resource, boolean createsLoadBalancer, boolean allocates) {
    var pools = input.listeners().stream().map(ListenerSpec::pool).toList();
    return switch (resource) {
      case LOAD_BALANCERS -> createsLoadBalancer ? 1 : 0;
      case LISTENERS, POOLS -> pools.size();
      case MEMBERS ->
          input.listeners().stream()
              .mapToInt(listener -> new MemberChooser(input, placement, listener).count())
              .sum();
      case HEALTH_MONITORS ->
          (int) pools.stream().filter(pool -> pool.monitor().isPresent()).count();
      case FLOATING_IPS -> allocates ? 1 : 0;
      case PORTS, SECURITY_GROUPS, SECURITY_GROUP_RULES -> 0;
    };
  }

  /** How much of the quota the owner uses now, and will keep or free. */
  private int held(Resource resource) {
    if (input.target().isEmpty()) {
      return 0;
    }
    var claim = input.target().get();

    var pools = Stream.concat(claim.pools(), claim.strayPools().stream()).toList();
    return switch (resource) {
      case LOAD_BALANCERS -> 1;
      case LISTENERS -> claim.listeners().size();
      case POOLS -> pools.size();
      case MEMBERS -> pools.stream().mapToInt(pool -> pool.members().size()).sum();
      case HEALTH_MONITORS ->
          (int) pools.stream().filter(pool -> pool.monitor().isPresent()).count();
      case FLOATING_IPS, PORTS, SECURITY_GROUPS, SECURITY_GROUP_RULES -> 0;
    };
  }
}
