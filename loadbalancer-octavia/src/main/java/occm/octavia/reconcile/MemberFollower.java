package occm.octavia.reconcile;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.FreshReads;
import occm.octavia.cloud.MemberCache;
import occm.octavia.cloud.Observer;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Observed;
import occm.octavia.model.ObservedLoadBalancer;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.PortView;
import occm.octavia.model.Ref;
import occm.octavia.model.Request;
import occm.octavia.model.Step;
import occm.octavia.model.StepResults;
import occm.octavia.plan.History;
import occm.octavia.plan.MemberOnlyPlans;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.Member;

/**
 * Plans a change of members from what was read before, which takes a few calls for each write
 * however many ports there are. The load balancer is read again, and so are the members that a
 * write could overwrite. If anything else seems to be needed, or to have changed, it gives no plan,
 * and everything is read afresh.
 */
final class MemberFollower {
  /**
   * What was read for an owner that was Ready, without the members, which {@link MemberCache} has.
   */
  record Basis(
      Observed observed, String settings, int round, long version, List<String> poolsWritten) {
    /** Notes the pools of these steps as the ones written last. */
    Basis after(List<Step> done) {
      var pools = new LinkedHashSet<>(poolsWritten);
      done.forEach(step -> poolOf(step).ifPresent(pools::addLast));
      return new Basis(observed, settings, round, version, List.copyOf(pools));
    }
  }

  private final Cloud cloud;
  private final MemberCache members;
  private final LoadBalancerVersions versions;

  MemberFollower(Cloud cloud, MemberCache members, LoadBalancerVersions versions) {
    this.cloud = cloud;
    this.members = members;
    this.versions = versions;
  }

  /**
   * Empty unless the plan, which was made from reads alone, shows that nothing but members can need
   * a write.
   */
  Optional<Basis> basisOf(Plan plan, int round) {
    var observed = plan.input().observed();
    if (!MemberOnlyPlans.needsOnlyMembers(plan)
        || !plan.target().orElseThrow().loadBalancer().isActive()) {
      return Optional.empty();
    }
    var lean = observed.withMembers(_ -> List.of());
    return Optional.of(
        new Basis(
            lean.with(lean.loadBalancers(), PortView.EMPTY),
            settingsOf(plan.request()),
            round,
            versions.of(observed.loadBalancers().getFirst().root()),
            List.of()));
  }

  /** A basis ends with its drift check, so that a stream of changes cannot keep drift hidden. */
  Optional<Plan> plan(Basis basis, Request request, int round, History history) {
    var before = basis.observed().loadBalancers().getFirst();
    if (basis.round() != round
        || request.deleting()
        || !List.of("", before.root().id()).contains(request.inputs().loadBalancerId())
        || !basis.settings().equals(settingsOf(request))) {
      return Optional.empty();
    }
    var reads = new FreshReads(cloud);
    // Unlike a read by ID, the search by tag can share a call with other Services.
    var root =
        Capabilities.hasTags(basis.observed().version())
            ? reads.taggedWithAny(
                List.of(request.names().loadBalancer(), request.names().serviceTag()))
            : reads.loadBalancer(before.root().id()).stream().toList();
    if (root.size() != 1
        || !root.getFirst().id().equals(before.root().id())
        || !root.getFirst().tags().equals(before.root().tags())
        || versions.of(root.getFirst()) != basis.version()) {
      return Optional.empty();
    }
    var ports =
        request.cluster().settings().manageGroups()
            ? new Observer(cloud, reads).ports(request, basis.observed().groups())
            : PortView.EMPTY;
    var known =
        basis
            .observed()
            .with(
                List.of(
                    new ObservedLoadBalancer(root.getFirst(), before.listeners(), before.pools())),
                ports);
    var justRead = new HashMap<String, List<Member>>();
    while (true) {
      var observed =
          known.withMembers(
              pool ->
                  root.getFirst().isPending()
                          || Observer.isAnothers(pool.pool(), before, request.names())
                      ? List.of()
                      : membersOf(pool.pool().id(), justRead));
      var plan = new PlanLoader(cloud, reads).plan(request, observed, history);
      if (!MemberOnlyPlans.accepts(plan)) {
        return Optional.empty();
      }
      plan = MemberOnlyPlans.inTurn(plan, basis.poolsWritten());
      var overwritten =
          MemberOnlyPlans.overwrittenPool(plan.steps()).filter(id -> !justRead.containsKey(id));
      if (overwritten.isEmpty()) {
        return Optional.of(plan);
      }
      justRead.put(overwritten.get(), members.read(overwritten.get()));
    }
  }

  /**
   * Call it after every run of steps. A pool that was written to is read again, to see how the
   * write ended.
   */
  void ran(List<Step> steps, StepResults results) {
    for (var step : steps) {
      boolean sent =
          results.done().contains(step)
              || results.failures().stream().anyMatch(failure -> failure.step().equals(step));
      if (sent
          && step.action() instanceof OctaviaAction.Write write
          && write.loadBalancer() instanceof Ref.Existing(var id)) {
        versions.wrote(
            id, write instanceof OctaviaAction.MemberWrite && results.done().contains(step));
        poolOf(step).ifPresent(members::forget);
      }
    }
  }

  private static Optional<String> poolOf(Step step) {
    return step.action() instanceof OctaviaAction.MemberWrite write
            && write.target() instanceof Ref.Existing(var id)
        ? Optional.of(id)
        : Optional.empty();
  }

  private List<Member> membersOf(String poolId, Map<String, List<Member>> justRead) {
    return Optional.ofNullable(justRead.get(poolId))
        .or(() -> members.remembered(poolId))
        .orElseGet(() -> justRead.computeIfAbsent(poolId, members::read));
  }

  private static String settingsOf(Request request) {
    return request.inputs().spec() + request.inputs().resolved() + request.inputs().mode();
  }
}
