package occm.octavia.reconcile;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.queue.Scheduler;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.MemberCache;
import occm.octavia.cloud.Snapshot;
import occm.octavia.cloud.StepExecutor;
import occm.octavia.model.ClusterSettings;
import occm.octavia.model.Group;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.Request;
import occm.octavia.model.SecurityGroupAction;
import occm.octavia.model.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.OutcomePlanner;
import occm.octavia.plan.Plan;
import occm.octavia.reconcile.PlanSource.Pass;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reconciles the load balancers of one region. It answers from its cache or from a drift check's
 * snapshot where it can, and otherwise reads afresh, plans and writes. Calls for one owner must not
 * overlap.
 */
public final class Reconciler {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
  private static final int MOST_PASSES = 4;

  private final ProjectCheck projectCheck;
  private final Timekeeper time;
  private final DriftChecks driftChecks;
  private final ReconcileMetrics metrics;
  private final Poller poller;
  private final CreateLimiter creates;
  private final QuotaQueue quotas;
  private final StepExecutor executor;
  private final MemberFollower follower;
  private final PlanSource plans;
  private final LoadBalancerLocks locks = new LoadBalancerLocks();
  private final Map<Owner, ReconcileCache> caches = new ConcurrentHashMap<>();

  /**
   * Calls {@code wake} when an owner's wait is over, and {@code onSnapshot} in each drift check.
   */
  public Reconciler(
      Cloud cloud,
      ClusterSettings settings,
      ProjectCheck projectCheck,
      Scheduler scheduler,
      Consumer<Owner> wake,
      Consumer<Snapshot> onSnapshot,
      Timekeeper time,
      MeterRegistry meters) {

    this.projectCheck = projectCheck;
    this.time = time;
    var members = new MemberCache(cloud.octavia());
    var versions = new LoadBalancerVersions();
    this.driftChecks = new DriftChecks(cloud, members, versions, time, onSnapshot);
    this.follower = new MemberFollower(cloud, members, versions);
    this.plans = new PlanSource(cloud, driftChecks, members, follower);
    this.metrics = new ReconcileMetrics(meters, time);
    this.poller = new Poller(cloud.octavia(), time, scheduler, wake);
    this.creates = new CreateLimiter(settings.maxCreates(), wake);
    this.quotas = new QuotaQueue(scheduler, wake);
    this.executor = new StepExecutor(cloud, time);
  }

  /** Makes the next reconcile of each owner look at the cloud again. */
  public void beginDriftCheck() {
    driftChecks.begin();
  }

  public boolean knows(Owner owner) {
    return caches.containsKey(owner);
  }

  /** Throws a {@link ProblemException} if the cloud could not be asked. */
  public Outcome reconcile(Request request, OwnerAccess owner) {
    var cache = caches.computeIfAbsent(request.owner(), this::newCache);
    cache.round = driftChecks.round();
    Supplier<Outcome> afresh =
        () -> {
          try {
            return executor.amongOthers(() -> converge(request, owner, cache));
          } finally {
            cache.requeue.endReconcile();
          }
        };
    var outcome =
        withoutFreshReads(request, owner, cache)
            .or(() -> cache.requeue.stillWaiting(request.inputs()))
            .or(() -> quotas.stillWaiting(request))
            .orElseGet(
                () -> quotas.tried(request, metrics.timed(operation(request, cache), afresh)));
    if (outcome instanceof Outcome.Deleted) {
      caches.remove(request.owner());
    }
    return outcome instanceof Outcome.Progressing(var activity, var recheck, _)
        ? new Outcome.Progressing(activity, recheck, cache.keepsServing)
        : outcome;
  }

  private ReconcileCache newCache(Owner owner) {
    return new ReconcileCache(
        new RequeuePolicy(owner, poller, creates, time), new HistoryKeeper(time));
  }

  /** Empty unless the cache or the snapshot shows that there is nothing to do. */
  private Optional<Outcome> withoutFreshReads(
      Request request, OwnerAccess owner, ReconcileCache cache) {
    var settled = cache.settled.filter(known -> known.inputs().contains(request.inputs()));
    boolean inherited = cache.isNew && request.status().isPublished();
    cache.isNew &= request.deleting();
    if (request.deleting() || (settled.isEmpty() && !inherited)) {
      return Optional.empty();
    }
    if (settled.filter(known -> known.round() == cache.round).isEmpty()) {
      try {
        var plan = plans.fromSnapshot(request, cache).filter(Plan::isPublished);
        plan.ifPresent(found -> cache.warnOnce(owner, found.warnings()));
        cache.basis = plan.flatMap(found -> follower.basisOf(found, cache.round));
        return plan.map(found -> conclude(found, List.of(), owner, cache));
      } catch (ProblemException failure) {
        if (settled.isEmpty()) {
          throw failure;
        }
        LOG.warn("Could not check for drift: {}", failure.getMessage());
      }
    }
    owner.save(settled.orElseThrow().annotations());
    return settled.map(ReconcileCache.Settled::outcome);
  }

  /** Neutron's writes finish at once, so several plans can follow one another. */
  private Outcome converge(Request request, OwnerAccess owner, ReconcileCache cache) {
    cache.settled = Optional.empty();
    cache.requeue.stopWaiting();
    plans.renewBasis(request, cache);
    Optional<Pass> previous = Optional.empty();
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      long readAt = locks.now();
      var plan = planAfresh(request.with(cache.withRemembered(owner.saved())), previous, cache);
      var verdict = cache.drift.judge(plan);
      cache.drift = verdict.next();
      var warnings = new ArrayList<>(plan.warnings());
      if (!verdict.held().isEmpty()) {
        warnings.add(OutcomePlanner.whyHeld(verdict.held(), request.inputs().mode()));
      }
      cache.warnOnce(owner, warnings);
      var due = cache.requeue.dueNow(plan, verdict.run());
      if (due.isEmpty()) {
        return conclude(plan, verdict.held(), owner, cache);
      }
      var outcome =
          cache
              .requeue
              .reasonToWait(plan, due)
              .or(() -> write(plan, due, verdict, readAt, owner, cache));
      if (outcome.isPresent()) {
        return outcome.get();
      }
      previous = Optional.of(new Pass(plan.input().observed(), due));
    }
    return RequeuePolicy.NEUTRON_UNSETTLED;
  }

  private Plan planAfresh(Request request, Optional<Pass> previous, ReconcileCache cache) {
    var history = cache.history.before(request, cache.round);
    var plan = plans.afresh(request, previous, history, cache);
    var target = plan.target().map(Claim::loadBalancer);
    // With the credentials of another project, everything would look deleted.
    if (request.deleting() || target.isEmpty()) {
      projectCheck.requireOwnProject();
    }
    cache.history.planned(plan, cache.round);
    cache.keepsServing &= OutcomePlanner.keepsServing(plan);
    cache.requeue.planned(plan);

    metrics.operatingStatus(request.owner(), target.filter(_ -> !request.deleting()));
    return plan;
  }

  /** Empty if every step finished, so that the next plan can follow. */
  private Optional<Outcome> write(
      Plan plan,
      List<Step> steps,
      DriftPolicy.Verdict verdict,
      long readAt,
      OwnerAccess owner,
      ReconcileCache cache) {
    owner.requireCurrent();
    save(plan, owner, cache);
    var ids = locksOf(plan, steps);
    var postponed =
        verdict.run().stream()
            .filter(step -> step.is(SecurityGroupAction.AddToPorts.class) && !steps.contains(step))
            .toList();
    var ran = locks.runIfUnchanged(ids, readAt, () -> executor.run(steps, postponed));
    if (ran.isEmpty()) {
      return Optional.of(RequeuePolicy.LOCKED);
    }
    var result = ran.get();
    plans.ran(plan, steps, result, cache);
    cache.requeue.ran(result);
    cache.history.ran(result);
    if (Step.any(result.done(), OctaviaAction.DeleteLoadBalancer.class)
        && plan.input().claims().all().size() == 1) {
      cache.deleted = plan.target().map(Claim::loadBalancer);
    }
    cache.changedCloud |= !result.done().isEmpty();
    var repairs = result.done().stream().filter(verdict.isDrift()).toList();
    if (!repairs.isEmpty()) {
      metrics.repaired(repairs);
      owner.reportRepair(repairs);
    }
    plan.adoptedBy(result).ifPresent(owner::reportAdoption);
    var annotations = plan.annotationsAfter(result);
    cache.remember(annotations);
    owner.save(annotations);
    return cache.requeue.after(plan, result);
  }

  /**
   * A group that has no load balancer yet is locked by its name, so that only one Service creates
   * that. The Nodes' ports are locked so that two Services cannot both find a port unused.
   */
  private static List<String> locksOf(Plan plan, List<Step> steps) {
    boolean opensNodes = plan.sharesNodePorts() && Step.any(steps, SecurityGroupAction.class);
    return Stream.of(
            plan.input().claims().all().stream().map(Claim::id),
            plan.request().spec().options().group().map(Group::tag).stream(),
            Stream.of("ports of the Nodes").filter(_ -> opensNodes))
        .flatMap(some -> some)
        .toList();
  }

  /** For a plan with no step left to run now. */
  private Outcome conclude(Plan plan, List<Step> held, OwnerAccess owner, ReconcileCache cache) {
    var outcome = OutcomePlanner.of(plan, held, cache.changedCloud);
    if (outcome.isEmpty()) {
      save(plan, owner, cache);
      return cache.requeue.awaitPending(plan, plan.errors());
    }
    var inputs = plan.request().inputs();
    switch (outcome.get()) {
      case Outcome.Settled settled -> {
        boolean finished = !plan.awaitsPublication() && !cache.requeue.hasUnconfirmedCreate();
        if (finished) {
          cache.drift =
              DriftPolicy.matched(plan, inputs.withLoadBalancerId(settled.loadBalancerId()));
        }
        cache.requeue.succeeded();
        cache.history.settled();
        metrics.operatingStatus(plan.request().owner(), plan.target().map(Claim::loadBalancer));
        cache.remember(plan.annotations());
        owner.save(cache.settle(plan, held, finished));
      }
      case Outcome.Held _ -> {
        if (inputs.mode() == Mode.REPORT) {
          cache.drift = DriftPolicy.matched(plan, inputs);
        }
        owner.save(cache.settle(plan, held, true));
      }
      case Outcome.Deleted _ when cache.requeue.hasUnconfirmedCreate() -> {
        return RequeuePolicy.UNCONFIRMED;
      }
      case Outcome.Failed _ when !held.isEmpty() -> {}
      case Outcome.Deleted _, Outcome.Failed _, Outcome.Progressing _ -> save(plan, owner, cache);
    }
    return outcome.get();
  }

  private static void save(Plan plan, OwnerAccess owner, ReconcileCache cache) {
    cache.remember(plan.annotations());
    owner.save(cache.drift.withDigest(plan.annotations(), plan.request()));
  }

  /** Upstream's name for it in the metrics. An update is a change of Nodes alone. */
  private static String operation(Request request, ReconcileCache cache) {
    var settledSpec = cache.settled.map(known -> known.inputs().getFirst().spec());
    boolean sameSpec = settledSpec.equals(Optional.of(request.inputs().spec()));
    return "loadbalancer_" + (request.deleting() ? "delete" : sameSpec ? "update" : "ensure");
  }
}
