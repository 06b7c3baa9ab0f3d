package occm.octavia.plan;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.octavia.desired.Desired;
import occm.octavia.desired.ListenerSpec;
import occm.octavia.naming.Tags;
import occm.octavia.observed.ObservedPool;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.ListenerKey;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.octavia.step.Step.Impact;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia.Kind;

/** Plans a Service's listeners on a load balancer, and through them its pools. */
final class ListenerPlanner {
  private static final String FORWARDED_FOR = "X-Forwarded-For";

  private final PlanInput situation;
  private final Desired desired;
  private final Draft draft;
  private final Claim claim;
  private final TagEditor tags;
  private final MemberPlanner members;
  private final PoolPlanner pools;

  ListenerPlanner(PlanInput situation, Desired desired, Draft draft, Claim claim) {
    this.situation = situation;
    this.desired = desired;
    this.draft = draft;
    this.claim = claim;
    this.tags = new TagEditor(situation);
    this.members =
        new MemberPlanner(
            desired.backends(), claim.id(), situation.subject().clusterSettings().serial());
    this.pools = new PoolPlanner(situation, claim, members);
  }

  /** Narrows ranges first, then follows the Nodes, and frees a port before it takes it again. */
  void plan() {
    var leftovers = new ArrayList<>(claim.listeners());
    var strays = new ArrayList<>(claim.strayPools());
    var poolSteps = new ArrayList<Step>();
    var creations = new ArrayList<Step>();
    for (var asked : desired.listeners()) {
      var inherited = asUpstreamLeftIt(asked);
      var wanted = inherited.orElse(asked);
      var existing = find(wanted);
      if (existing.isEmpty()) {
        create(wanted, strays, leftovers, creations);
        continue;
      }
      var listener = existing.get();
      leftovers.remove(listener);
      inherited.ifPresent(_ -> draft.warnings.add(Problems.protocolLeft(listener, asked)));
      update(listener, wanted, inherited.isEmpty()).ifPresent(draft.steps::add);
      var pool = claim.observed().poolOf(listener);
      if (pool.filter(found -> found.pool().listeners().size() > 1).isPresent()) {
        draft.errors.add(
            new Problem(
                "LoadBalancerPoolShared",
                "Pool %s serves several listeners, so it was left alone."
                    .formatted(listener.defaultPoolId()),
                "Give listener %s a default pool of its own, or none.".formatted(listener.id())));
      } else {
        poolSteps.addAll(pools.plan(listener.id(), wanted, pool));
      }
    }
    draft.steps.addAll(poolSteps);
    strays.forEach(
        stray ->
            draft.steps.add(
                new OctaviaStep.Delete(
                    claim.id(), Kind.POOL, stray.pool().id(), stray.pool().name(), Impact.NONE)));
    leftovers.forEach(listener -> draft.steps.addAll(dismantle(claim, listener)));
    draft.steps.addAll(creations);
  }

  /** For when a setting is in error, which may be the one that decides how members are probed. */
  List<Step> membersOnly() {
    return desired.listeners().stream()
        .flatMap(
            wanted ->
                claim.listeners().stream()
                    .filter(
                        listener ->
                            ListenerKey.of(listener)
                                .equals(
                                    ListenerKey.of(
                                        situation.service().spec().ports().get(wanted.index()))))
                    .flatMap(listener -> claim.observed().poolOf(listener).stream())
                    .filter(pool -> pool.pool().listeners().size() == 1)
                    .flatMap(
                        pool ->
                            members
                                .plan(
                                    pool.pool().id(),
                                    wanted.socket(),
                                    wanted.pool().nodePort(),
                                    pool.members().stream()
                                        .mapToInt(Member::monitorPort)
                                        .findFirst()
                                        .orElse(wanted.pool().monitorPort()),
                                    pool.members())
                                .stream()))
        .toList();
  }

  static List<Step> build(
      String loadBalancerId, ListenerSpec wanted, List<String> tags, MemberPlanner members) {
    var steps =
        new ArrayList<Step>(
            List.of(new OctaviaStep.CreateListener(loadBalancerId, wanted, tags, "")));
    steps.addAll(PoolPlanner.build(loadBalancerId, Step.AWAITED, wanted, members));
    return steps;
  }

  /** The pool goes first, with its members and monitor: it would outlive the listener. */
  static List<Step> dismantle(Claim claim, Listener listener) {
    var steps = new ArrayList<Step>();
    claim
        .observed()
        .poolOf(listener)
        .filter(pool -> pool.pool().listeners().size() <= 1)
        .ifPresent(
            pool ->
                steps.add(
                    new OctaviaStep.Delete(
                        claim.id(),
                        Kind.POOL,
                        pool.pool().id(),
                        "of " + ListenerKey.of(listener),
                        Impact.INTERRUPTS_TRAFFIC)));
    steps.add(
        new OctaviaStep.Delete(
            claim.id(), Kind.LISTENER, listener.id(), label(listener), Impact.INTERRUPTS_TRAFFIC));
    return steps;
  }

  private void create(
      ListenerSpec wanted,
      List<ObservedPool> strays,
      List<Listener> leftovers,
      List<Step> creations) {
    if (desired.unenforcedRanges().isPresent()) {
      draft.errors.add(desired.unenforcedRanges().get());
      // What holds the port now must stay, since its successor cannot open.
      leftovers.removeIf(listener -> ListenerKey.of(listener).equals(wanted.socket()));
      return;
    }
    // A pool outlives a listener that was deleted by hand, and is the quickest way back.
    var orphan =
        strays.stream()
            .filter(
                stray ->
                    stray.pool().protocol().equals(wanted.pool().protocol())
                        && !stray.members().isEmpty()
                        && stray.members().stream()
                            .allMatch(member -> member.protocolPort() == wanted.pool().nodePort()))
            .findFirst();
    if (orphan.isEmpty()) {
      creations.addAll(build(claim.id(), wanted, tags.ofNewListener(), members));
      return;
    }
    strays.remove(orphan.get());
    creations.add(
        new OctaviaStep.CreateListener(
            claim.id(), wanted, tags.ofNewListener(), orphan.get().pool().id()));
    creations.addAll(pools.plan(Step.AWAITED, wanted, orphan));
  }

  private Optional<ListenerSpec> asUpstreamLeftIt(ListenerSpec asked) {
    return asked
        .upstreamReading()
        .filter(
            reading ->
                desired.listeners().stream()
                    .noneMatch(
                        other -> !other.equals(asked) && other.socket().equals(reading.socket())))
        .filter(
            reading ->
                find(reading)
                    .filter(listener -> !Tags.isStamped(listener.tags()))
                    .flatMap(claim.observed()::poolOf)
                    .filter(pool -> pool.pool().protocol().equals(reading.pool().protocol()))
                    .isPresent())
        .filter(
            reading ->
                !reading.protocol().equals(asked.protocol())
                    || !reading.pool().protocol().equals(asked.pool().protocol()));
  }

  private Optional<Listener> find(ListenerSpec wanted) {
    return claim.listeners().stream()
        .filter(
            listener ->
                listener.protocol().equals(wanted.protocol())
                    && listener.protocolPort() == wanted.port())
        .findFirst();
  }

  private Optional<Step> update(Listener listener, ListenerSpec wanted, boolean mayStamp) {
    var changes = new Changes();
    wanted
        .allowed()
        .ifPresent(
            allowed -> {
              var actual =
                  listener.allowedCidrs().isEmpty()
                      ? Set.of(Cidr.everything(allowed.getFirst().family()))
                      : listener.allowedCidrs().stream()
                          .flatMap(text -> Cidr.parse(text).stream())
                          .collect(toSet());
              if (!actual.equals(Set.copyOf(allowed))) {
                changes.of(
                    "allowed_cidrs",
                    listener.allowedCidrs(),
                    allowed.stream().map(Cidr::toString).toList());
              }
            });
    if (Boolean.parseBoolean(listener.insertHeaders().get(FORWARDED_FOR))
        != wanted.forwardedFor()) {
      var headers = new TreeMap<>(listener.insertHeaders());
      headers.compute(FORWARDED_FOR, (_, _) -> wanted.forwardedFor() ? "true" : null);
      changes.of("insert_headers", listener.insertHeaders(), headers);
    }
    wanted
        .timeouts()
        .ifPresent(
            timeouts ->
                changes
                    .of("timeout_client_data", listener.timeoutClientData(), timeouts.clientData())
                    .of("timeout_member_data", listener.timeoutMemberData(), timeouts.memberData())
                    .of(
                        "timeout_member_connect",
                        listener.timeoutMemberConnect(),
                        timeouts.memberConnect())
                    .of(
                        "timeout_tcp_inspect",
                        listener.timeoutTcpInspect(),
                        timeouts.tcpInspect()));
    return changes
        .of("connection_limit", listener.connectionLimit(), wanted.connectionLimit())
        .of("default_tls_container_ref", listener.defaultTlsContainerRef(), wanted.tlsRef())
        .of("tags", listener.tags(), tags.ofListener(listener, claim, mayStamp))
        .renaming(listener.name(), situation.names())
        .asUpdate(claim.id(), Kind.LISTENER, listener.id(), label(listener));
  }

  private static String label(Listener listener) {
    return listener.protocol() + " " + listener.protocolPort();
  }
}
