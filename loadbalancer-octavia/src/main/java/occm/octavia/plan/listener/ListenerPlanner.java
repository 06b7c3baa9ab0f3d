package occm.octavia.plan.listener;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.Action.Impact;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.certificate.CertificateUse.Field;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.PoolPlanner;
import occm.octavia.plan.pool.PoolReplacer;
import occm.octavia.plan.pool.RepairPlanner;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Octavia.Kind;

/** Plans an owner's listeners on an existing load balancer, and through them its pools. */
public final class ListenerPlanner {
  /** A port and its current listener, which stays if its protocol matches the spec. */
  private record Match(ListenerSpec spec, Optional<Listener> listener) {
    boolean stays() {
      return listener.filter(found -> found.protocol().equals(spec.protocol())).isPresent();
    }
  }

  private final PlanInput input;
  private final Draft draft;
  private final Claim claim;
  private final PoolPlanner pools;
  private final PoolReplacer replacer;

  public ListenerPlanner(PlanInput input, Placement placement, Draft draft, Claim claim) {
    this.input = input;
    this.draft = draft;
    this.claim = claim;
    this.pools = new PoolPlanner(input, placement, draft, claim.ref());
    this.replacer = new PoolReplacer(pools, claim, new ArrayList<>(claim.strayPools()));
  }

  /** In order: narrows ranges, updates members, deletes unwanted listeners, creates new ones. */
  public void plan() {
    var matches = input.listeners().stream().map(this::match).toList();
    matches.forEach(match -> match.listener().ifPresent(found -> update(match, found)));
    for (var match : matches) {
      match.listener().filter(_ -> match.stays()).ifPresent(found -> planPool(match.spec(), found));
    }

    var blocked = pools.placement().whyNotOpen(input);
    var toCreate = matches.stream().filter(match -> !match.stays()).toList();
    blocked.filter(_ -> !toCreate.isEmpty()).ifPresent(draft.errors::add);
    var missing =
        toCreate.stream()
            .filter(match -> match.listener().isEmpty() && blocked.isEmpty())
            .map(Match::spec)
            .toList();
    var replaced =
        toCreate.stream()
            .filter(match -> match.listener().isPresent() && blocked.isEmpty())
            .toList();
    var reused = new HashMap<ListenerSpec, Optional<ObservedPool>>();
    missing.forEach(spec -> reused.put(spec, replacer.takeStray(spec)));
    for (var match : replaced) {
      reused.put(match.spec(), replacer.takeFor(match.spec(), match.listener().orElseThrow()));
    }

    // A replaced listener's pool is needed again if the new listener is refused.
    boolean mayPutBack =
        missing.stream().anyMatch(spec -> new Replacement(input).isUnderWayOn(spec.key()));
    if (!mayPutBack) {
      replacer.deleteStrays(List.of());
    }
    var held = matches.stream().flatMap(match -> match.listener().stream()).toList();
    claim.listeners().stream()
        .filter(listener -> !held.contains(listener))
        .forEach(listener -> delete(draft, claim, listener));
    var creations =
        draft.stepsOf(
            () -> missing.forEach(spec -> create(spec, requireNonNull(reused.get(spec)))));
    if (mayPutBack) {
      replacer.deleteStrays(creations);
    }
    replaceOneByOne(replaced, reused, creations);
  }

  /** Updates only certificates, which would otherwise expire while the owner has errors. */
  public void renewCertificates() {
    for (var spec : input.listeners()) {
      var listener = claim.listenerOn(spec.key()).orElse(null);
      if (listener != null
          && listener.protocol().equals(spec.protocol())
          && !listener.isInError()) {
        var changes = new ArrayList<>(new ListenerFields(input, spec).table().changes(listener));
        var renewed =
            Stream.of(Field.DEFAULT, Field.SNI, Field.CLIENT_CA)
                .filter(
                    field ->
                        field == Field.DEFAULT
                            || listener.tags().contains(Tags.marking(field.inOctavia)))
                .map(field -> field.inOctavia)
                .toList();
        changes.removeIf(change -> !renewed.contains(change.field()) || change.to() == null);
        draft.update(claim, Kind.LISTENER, listener.id(), ListenerKey.labelOf(listener), changes);
      }
    }
  }

  /** Creates a listener with its pool, members and monitor, one call each. */
  public static void create(PoolPlanner pools, ListenerSpec spec) {
    pools.create(pools.draft().add(creation(pools, spec, "")), spec, List.of());
  }

  /** The pool goes first, with its members and monitor, since it would outlive the listener. */
  public static void delete(Draft draft, Claim claim, Listener listener) {
    var pool = claim.poolOf(listener).filter(found -> !found.isShared());
    var label = "of " + ListenerKey.of(listener);
    pool.ifPresent(
        one -> draft.delete(claim, Kind.POOL, one.pool().id(), label, Impact.INTERRUPTS_TRAFFIC));
    draft.add(deletion(claim, listener));
  }

  private static Action deletion(Claim claim, Listener listener) {
    var target = new Ref.Existing(listener.id());
    var label = ListenerKey.labelOf(listener);
    return new OctaviaAction.Delete(
        claim.ref(), target, Kind.LISTENER, label, Impact.INTERRUPTS_TRAFFIC);
  }

  private Match match(ListenerSpec asked) {
    var inherited =
        asked
            .upstreamHandling()
            .map(asked::handledAs)
            .filter(reading -> isAsUpstreamLeftIt(asked, reading));
    var spec = inherited.orElse(asked);
    var listener = claim.listenerOn(spec.key());
    inherited.ifPresent(_ -> draft.unapplied(protocolLeft(listener.orElseThrow(), asked)));
    return new Match(spec, listener);
  }

  private void update(Match match, Listener listener) {
    // Ownership tags would end the exemption of a listener that keeps upstream's protocols.
    boolean asAsked = input.listeners().contains(match.spec());
    var tags = new TagEditor(input).ofListener(listener, match.spec(), claim, asAsked);
    var changes =
        new ArrayList<>(new ListenerFields(input, match.spec()).table(_ -> tags).changes(listener));
    if (!match.stays()) {
      // The old listener serves until the new pool is ready, so its ranges must be current.
      changes.removeIf(change -> !change.field().equals("allowed_cidrs"));
    } else if (listener.isInError()) {
      new RepairPlanner(input, draft, claim).resend(listener, changes);
      return;
    }
    draft.update(claim, Kind.LISTENER, listener.id(), ListenerKey.labelOf(listener), changes);
  }

  private void planPool(ListenerSpec spec, Listener listener) {
    var pool = claim.poolOf(listener);
    if (listener.isInError()) {
      // A write to the pool would clear the listener's ERROR without applying its ranges.
      return;
    }
    if (pool.filter(ObservedPool::isShared).isPresent()) {
      draft.errors.add(poolShared(listener));
    } else if (pool.isEmpty()) {
      pools.create(new Ref.Existing(listener.id()), spec, List.of());
    } else if (replacer.isNeeded(spec, pool.get())) {
      replacer.replace(spec, listener, pool.get());
    } else {
      pools.update(claim, spec, pool.get(), List.of());
    }
  }

  /** A pool outlives its listener, and reusing it restores traffic in one call. */
  private void create(ListenerSpec spec, Optional<ObservedPool> pool) {
    if (pool.isEmpty()) {
      create(pools, spec);
    } else {
      draft.add(creation(pools, spec, pool.get().pool().id()));
      pools.update(claim, spec, pool.get(), List.of());
    }
  }

  /**
   * Octavia cannot change a listener's protocol. Each port is down only from its delete to its
   * create, and after a refusal the remaining ports are not touched.
   */
  private void replaceOneByOne(
      List<Match> matches, Map<ListenerSpec, Optional<ObservedPool>> reused, List<Step> earlier) {
    if (!matches.isEmpty()) {
      var old = matches.stream().flatMap(match -> match.listener().stream());
      new Replacement(input).save(draft, claim, old.toList(), false);
    }
    var before = new ArrayList<>(earlier);
    for (var match : matches) {
      var old = match.listener().orElseThrow();
      var oldPool = claim.poolOf(old);
      var pool = requireNonNull(reused.get(match.spec()));
      before.addAll(draft.stepsOf(() -> replacer.prepare(match.spec(), oldPool, pool)));
      if (!pool.equals(oldPool) && pool.filter(PoolReplacer::hasChildInError).isPresent()) {
        continue;
      }

      before.addAll(draft.stepsOf(() -> draft.addAfter(before, deletion(claim, old))));
      draft.note(
          "to change its protocol"
              + (input.isPublic(claim) && (claim.isHost() || input.group().isPresent())
                  ? ". To avoid the gap, also " + RebuildAdvice.recreate(claim.loadBalancer())
                  : ""));
      var poolId = pool.map(found -> found.pool().id()).orElse("");
      before.addAll(
          draft.stepsOf(() -> draft.addAfter(before, creation(pools, match.spec(), poolId))));
      oldPool
          .filter(found -> !found.isShared() && !pool.equals(oldPool))
          .ifPresent(found -> replacer.deleteOld(match.spec(), found, before));
    }
  }

  private static Action creation(PoolPlanner pools, ListenerSpec spec, String poolId) {
    var fields = new ListenerFields(pools.input(), spec).table().fixed("default_pool_id", poolId);
    var label = "listener %s %d".formatted(spec.protocol(), spec.port());
    return new OctaviaAction.Create(
        pools.loadBalancer(), pools.loadBalancer(), Kind.LISTENER, label, fields.body());
  }

  /** Whether upstream's controller chose other protocols. Changing them would cut traffic. */
  private boolean isAsUpstreamLeftIt(ListenerSpec asked, ListenerSpec reading) {
    var poolProtocol = reading.poolProtocol();
    return (!reading.protocol().equals(asked.protocol())
            || !poolProtocol.equals(asked.poolProtocol()))
        && input.listeners().stream()
            .noneMatch(other -> !other.equals(asked) && other.key().equals(reading.key()))
        && claim.listenerOn(reading.key()).stream()
            .filter(found -> found.protocol().equals(reading.protocol()))
            .filter(found -> !Tags.hasOwnership(found.tags()))
            .flatMap(found -> claim.poolOf(found).stream())
            .anyMatch(pool -> pool.pool().protocol().equals(poolProtocol));
  }

  private static Problem protocolLeft(Listener listener, ListenerSpec wanted) {
    return new Problem(
        Reason.LOAD_BALANCER_PROTOCOL_LEFT,
        "Port %d should be %s with a %s pool, but is as upstream's controller read the Service. It was left, since changing it interrupts traffic."
            .formatted(wanted.port(), wanted.protocol(), wanted.poolProtocol()),
        "To apply it, write the annotations in lower case, or delete listener "
            + listener.id()
            + " in Octavia.");
  }

  private static Problem poolShared(Listener listener) {
    return new Problem(
        Reason.LOAD_BALANCER_POOL_SHARED,
        "Pool %s serves several listeners, so it was left alone."
            .formatted(listener.defaultPoolId()),
        "Give listener %s a default pool of its own, or none.".formatted(listener.id()));
  }
}
