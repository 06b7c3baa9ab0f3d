package occm.octavia.plan.path;

import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Capabilities;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.PoolFields;

/**
 * Says whether an allowed client's connection gets from a VIP to the members: through the routers,
 * to a Node's port, and past its security groups. {@link SourceRangeCheck} judges the hop before,
 * from the client to the VIP.
 *
 * @param fresh whether the network is read again, rather than taken from the last drift check
 */
public record PathModel(PlanInput input, Placement placement, boolean fresh) {
  public static final Set<Reason> REASONS =
      Set.of(Reason.NODE_PORT_BLOCKED, Reason.NO_ROUTE_TO_PODS, Reason.SUBNETS_NOT_ROUTED);

  public PathModel(PlanInput input, Placement placement) {
    this(input, placement, false);
  }

  /** ovn gets no new load balancer on a subnet from which it could reach no member. */
  public void check(Draft draft) {
    boolean isInVain =
        input.staying().isEmpty()
            && input.can(Capabilities.Feature.KEEPS_CLIENT_ADDRESS)
            && placement
                .allMembers()
                .noneMatch(one -> placement.vipSubnetIds().contains(one.homeSubnetId()));
    for (var listener : input.listeners()) {
      for (var why : whyClosed(listener).stream().toList()) {
        if (why.reason() == Reason.SUBNETS_NOT_ROUTED && isInVain) {
          draft.errors.add(why);
        } else {
          draft.unapplied(why);
        }
      }
    }
  }

  /** Present only if the path to this port's members is known to be closed. */
  public Optional<Problem> whyClosed(ListenerSpec listener) {
    return confirmed(model -> model.traffic(listener)).problem();
  }

  /** Whether a monitor's probes would reach every member. */
  public Passage probes(ListenerSpec listener) {
    return confirmed(model -> model.probesOf(listener));
  }

  /** The probes count too, since a member that fails them gets no traffic. */
  Passage traffic(ListenerSpec listener) {
    var routers = new RouterHop(input, placement, fresh).of(listener);
    var own = new GroupHop(input, placement, fresh).ofTraffic(listener);
    return routers
        .and(own)
        .and(listener.pool().monitor().isPresent() ? probesOf(listener) : new Passage.Open());
  }

  private Passage probesOf(ListenerSpec listener) {
    int port = new PoolFields(input).monitorPort(listener.pool());
    var groups = new GroupHop(input, placement, fresh);
    if (input.can(Capabilities.Feature.PROBES_BY_PORT)) {
      return new Passage.Open();
    }
    return port == 0 ? groups.ofTraffic(listener) : groups.ofProbes(listener, port);
  }

  /** A rule that was added since the last drift check must not be reported as missing. */
  private Passage confirmed(Function<PathModel, Passage> judge) {
    var verdict = judge.apply(this);
    boolean failsAlready =
        input.request().cluster().owners().stream()
                .anyMatch(one -> one.owner().equals(input.owner()) && one.failure().isPresent())
            && input.history().knownForLong();
    return verdict instanceof Passage.Closed && !failsAlready
        ? judge.apply(new PathModel(input, placement, true))
        : verdict;
  }
}
