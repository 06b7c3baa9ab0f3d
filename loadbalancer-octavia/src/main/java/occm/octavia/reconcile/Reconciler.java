package occm.octavia.reconcile;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.ReadCache;
import occm.octavia.cloud.read.ReadStore;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.cloud.write.StepExecutor;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ClusterSettings;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.OutcomePlanner;
import occm.octavia.plan.Plan;
import occm.octavia.plan.ReachedPods;
import occm.octavia.plan.WriteOrder;
import occm.octavia.reconcile.metrics.CertificateGauges;
import occm.octavia.reconcile.metrics.ReconcileMetrics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reconciles the load balancers of one region. An owner keeps its last outcome where that still
 * holds, and otherwise takes its turn, plans and writes. Calls for one owner must not overlap.
 */
public final class Reconciler {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
  private static final int MOST_PASSES = 5;
  private static final String NODE_PORTS = "the ports of the Nodes";
  private static final Outcome QUEUED =
      new Outcome.Progressing(
          "Another Service is changing the load balancer.", LoadBalancerTurns.LONGEST);

  private final Cloud cloud;
  private final ProjectCheck projectCheck;
  private final Timekeeper time;
  private final ReadStore store = new ReadStore();
  private final DriftChecks driftChecks;
  private final ReconcileMetrics metrics;
  private final CertificateGauges certificates;
  private final Poller poller;
  private final CreateLimiter creates;
  private final ProbePortLock probePorts;
  private final QuotaQueue quotas;
  private final StepExecutor executor;
  private final LoadBalancerTurns turns;
  private final WorkQueue<Owner> alarms;
  private final Map<Owner, OwnerMemory> memories = new ConcurrentHashMap<>();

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
      MeterRegistry meters) {
    this.cloud = cloud;
    this.projectCheck = projectCheck;
    this.time = cloud.time();
    this.driftChecks = new DriftChecks(cloud, store, onSnapshot);
    this.metrics = new ReconcileMetrics(meters, time);
    this.certificates = new CertificateGauges(meters);
    this.poller = new Poller(cloud.octavia(), time, scheduler, wake);
    this.creates = new CreateLimiter(settings.maxCreates(), wake);
    this.probePorts = new ProbePortLock(wake, time);
    this.quotas = new QuotaQueue(scheduler, wake);
    this.executor = new StepExecutor(cloud, time, metrics::sending);
    this.turns = new LoadBalancerTurns(wake, time);
    this.alarms =
        scheduler.queue(
            "load-balancer-alarm",
            1,
            new Backoff(Duration.ZERO, Duration.ZERO),
            owner -> {
              wake.accept(owner);
              return new Next.Done();
            });
  }

  /** Makes the next reconcile of each owner look at the cloud again. */
  public void beginDriftCheck() {
    driftChecks.begin();
  }

  public boolean knows(Owner owner) {
    return memories.containsKey(owner);
  }

  /** Throws a {@link ProblemException} if the cloud could not be asked. */
  public Outcome reconcile(Request request, OwnerAccess owner) {
    var memory = memories.computeIfAbsent(request.owner(), this::newMemory);
    memory.round = driftChecks.round();
    try {
      Supplier<Outcome> work =
          () -> metrics.timed(operation(request, memory), () -> inTurn(request, owner, memory));
      var outcome =
          unchanged(request, owner, memory)
              .or(() -> memory.pending.stillWaiting(request.inputs()))
              .or(() -> memory.place.stillWaiting(request.inputs()))
              .or(() -> quotas.stillWaiting(request))
              .orElseGet(() -> quotas.tried(request, work.get()));
      if (outcome instanceof Outcome.Deleted) {
        memories.remove(request.owner());
        memory.reads.forget();
      }
      return outcome instanceof Outcome.Progressing(var activity, var recheck, _)
          ? new Outcome.Progressing(activity, recheck, memory.keepsServing)
          : outcome;
    } finally {
      memory.reads.end();
      memory.place.endReconcile(poller.isWatching(request.owner()) && !memory.pending.isStuck());
    }
  }

  private OwnerMemory newMemory(Owner owner) {
    return new OwnerMemory(
        new ReadCache(cloud, store),
        new PendingWait(owner, poller, time),
        new CreatePlace(owner, creates, time),
        new HistoryKeeper(time, pause -> alarms.addAfter(owner, pause)),
        time);
  }

  /** Empty unless the last outcome, or a drift check's lists, show that there is nothing to do. */
  private Optional<Outcome> unchanged(Request request, OwnerAccess owner, OwnerMemory memory) {
    var settled = memory.settled.filter(known -> known.inputs().contains(request.inputs()));
    boolean inherited = memory.inputs.isEmpty() && request.status().isPublished();
    if (request.deleting() || memory.disturbed || (settled.isEmpty() && !inherited)) {
      return Optional.empty();
    }
    if (settled.filter(known -> known.round() == memory.round).isEmpty()) {
      memory.inputs = Optional.of(request.inputs());
      try {
        return driftChecks
            .snapshot(request)
            .flatMap(
                lists -> {
                  memory.reads.beginFrom(lists);
                  var plan =
                      new PlanLoader(cloud, memory.reads)
                          .plan(request.with(memory.withRemembered(request.saved())));
                  if (!plan.isPublished()) {
                    return Optional.empty();
                  }
                  memory.warnOnce(owner, plan.warnings());
                  ReachedPods.of(plan).ifPresent(owner::reportReached);
                  return Optional.of(conclude(plan, List.of(), owner, memory));
                });
      } catch (ProblemException failure) {
        memory.reads.distrust();
        if (settled.isEmpty()) {
          throw failure;
        }
        LOG.warn("Could not check for drift: {}", failure.getMessage());
      }
    }
    owner.save(settled.orElseThrow().annotations());
    return settled.map(OwnerMemory.Settled::outcome);
  }

  /** An owner keeps its turn while Octavia works on its write, so that nobody reads in vain. */
  private Outcome inTurn(Request request, OwnerAccess owner, OwnerMemory memory) {
    boolean edited = memory.inputs.filter(request.inputs()::hasSettingsOf).isEmpty();
    memory.inputs = Optional.of(request.inputs());
    memory.settled = Optional.empty();
    memory.disturbed = false;
    if (edited) {
      memory.reads.distrust();
      memory.history.edited();
    }
    var keys = keysOf(request, memory);
    if (!turns.take(request.owner(), keys)) {
      memory.keepsServing &= !edited;
      return QUEUED;
    }
    Outcome outcome = new Outcome.Failed(List.of());
    long writes = memory.history.writes();
    try {
      outcome = executor.amongOthers(() -> converge(request, owner, memory, keys));
      return outcome;
    } finally {
      if (outcome instanceof Outcome.Failed) {
        memory.reads.distrust();
      }
      if (memory.history.writes() > writes && memory.writtenTo.isPresent()) {
        // Any tenant can name another's load balancer or group, and must not hold up its Services.
        var ownGroup = request.ownGroup().map(Group::tag).stream().toList();
        turns.keep(request.owner(), Tags.add(List.of(memory.writtenTo.get()), ownGroup));
      } else if (!outcome.equals(QUEUED)) {
        turns.leave(request.owner());
      }
    }
  }

  /** A group is queued for by its name too, so that only one Service creates its load balancer. */
  private static List<String> keysOf(Request request, OwnerMemory memory) {
    var target = request.spec().target();
    return Stream.of(
            request.options().group().map(Group::tag).stream(),
            Stream.of(target.loadBalancerId(), target.adopt()),
            memory.loadBalancerIds.stream())
        .flatMap(some -> some)
        .filter(key -> !key.isEmpty())
        .distinct()
        .toList();
  }

  /** Neutron's writes finish at once, so several plans can follow one another. */
  private Outcome converge(
      Request request, OwnerAccess owner, OwnerMemory memory, List<String> taken) {
    var keys = new ArrayList<>(taken);
    memory.reads.begin(() -> driftChecks.snapshot(request));
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      var plan = plan(request.with(memory.withRemembered(owner.saved())), memory);
      ReachedPods.of(plan).ifPresent(owner::reportReached);
      plan.waits().on().forEach(other -> alarms.addAfter(other, Duration.ZERO));
      var verdict = memory.drift.judge(plan);
      memory.drift = verdict.next();
      var warnings = new ArrayList<>(plan.warnings());
      if (!verdict.held().isEmpty()) {
        warnings.add(OutcomePlanner.whyHeld(verdict.held(), request.inputs().mode()));
      }
      memory.warnOnce(owner, warnings);
      var due = verdict.run();
      if (due.isEmpty()) {
        return conclude(plan, verdict.held(), owner, memory);
      }
      // Two Services must not both find a port of the Nodes unused.
      boolean opensNodes = plan.sharesNodePorts() && Step.any(due, SecurityGroupAction.class);
      var needed = Tags.add(keysOf(request, memory), opensNodes ? List.of(NODE_PORTS) : List.of());
      // Members never stop changing, so an owner gives way after each write of them.
      boolean givesWay = memory.history.passTurn() && turns.isAwaited(request.owner());
      if (givesWay) {
        turns.leave(request.owner());
      }
      if (givesWay || !keys.containsAll(needed)) {
        if (!turns.take(request.owner(), needed)) {
          return QUEUED;
        }
        boolean stale = memory.reads.isOvertaken() || (opensNodes && !keys.contains(NODE_PORTS));
        keys.addAll(needed);
        if (stale) {
          memory.reads.begin(Optional::empty);
          continue;
        }
      }
      var wait =
          memory
              .repeats
              .reasonToWait(plan, due)
              .or(() -> memory.place.reasonToWait(plan, due))
              .or(() -> probePorts.reasonToWait(plan, due));
      var steps = wait.isEmpty() ? due : WriteOrder.upkeep(plan, due);
      var outcome = steps.isEmpty() ? wait : write(plan, steps, verdict, owner, memory);
      if (outcome.isPresent()) {
        return outcome.get() instanceof Outcome.Progressing && !plan.addresses().isEmpty()
            ? conclude(plan, List.of(), owner, memory)
            : outcome.get();
      }
    }
    return RepeatedWrites.NEUTRON_UNSETTLED;
  }

  /** Plans again until nothing that is about to happen rests on an old read. */
  private Plan plan(Request request, OwnerMemory memory) {
    var reads = memory.reads;
    var history = memory.history.before(request, memory.round);
    var answered = new HashMap<Lookup<?>, Object>();
    Plan plan;
    do {
      plan = new PlanLoader(cloud, reads).plan(request, history, answered);
    } while (reads.renew(WriteOrder.needs(plan, memory.drift.judge(plan).held()))
        || (!plan.addresses().isEmpty() && reads.renewAfterEdits()));
    var target = plan.target().map(Claim::loadBalancer);
    // With the credentials of another project, everything would look deleted.
    if (request.deleting() || target.isEmpty()) {
      projectCheck.requireOwnProject();
    }
    memory.planned(plan);
    probePorts.planned(plan);
    metrics.observe(plan);
    certificates.observe(plan);
    return plan;
  }

  /** Empty if every step finished, so that the next plan can follow. */
  private Optional<Outcome> write(
      Plan plan,
      List<Step> steps,
      DriftPolicy.Verdict verdict,
      OwnerAccess owner,
      OwnerMemory memory) {
    owner.requireCurrent();
    save(plan.annotationsBefore(steps, time.instant()), plan, owner, memory);

    var result = executor.run(steps, step -> !memory.reads.isOld(read -> read.isNeededBy(step)));

    if (result.busy().isPresent()) {
      memory.reads.distrust();
    }
    var outcome = memory.ran(plan, result);
    for (var other : plan.disturbedBy(result)) {
      Optional.ofNullable(memories.get(other)).ifPresent(found -> found.disturbed = true);
      alarms.addAfter(other, Duration.ZERO);
    }
    var repairs = result.done().stream().filter(verdict.isDrift()).toList();
    if (!repairs.isEmpty()) {
      metrics.repaired(repairs);
      owner.reportRepair(repairs);
    }
    plan.adoptedBy(result).ifPresent(owner::reportAdoption);
    var annotations = plan.annotationsAfter(result);
    memory.remember(annotations);
    owner.save(annotations);
    return outcome;
  }

  /** For a plan with no step left that anything waits for. */
  private Outcome conclude(Plan plan, List<Step> held, OwnerAccess owner, OwnerMemory memory) {
    var outcome =
        OutcomePlanner.of(
            plan,
            held,
            memory.changedCloud && (plan.steps().size() == held.size() || !memory.keepsServing));
    if (outcome.isEmpty()) {
      save(plan.annotations(), plan, owner, memory);
      return memory.pending.await(plan, plan.errors());
    }
    var inputs = plan.request().inputs();
    switch (outcome.get()) {
      case Outcome.Settled settled -> {
        boolean finished = !plan.awaitsPublication() && !memory.repeats.hasUnconfirmedCreate();
        if (finished) {
          memory.drift =
              DriftPolicy.matched(plan, inputs.withLoadBalancerId(settled.loadBalancerId()));
        }
        memory.history.settled();
        metrics.observe(plan);
        certificates.observe(plan);
        memory.remember(plan.annotations());
        owner.save(memory.settle(plan, held, finished && plan.steps().isEmpty()));
      }
      case Outcome.Held _ -> {
        if (inputs.mode() == Mode.REPORT) {
          memory.drift = DriftPolicy.matched(plan, inputs);
        }
        owner.save(memory.settle(plan, held, true));
      }
      case Outcome.Deleted _ when memory.repeats.hasUnconfirmedCreate() -> {
        return RepeatedWrites.UNCONFIRMED;
      }
      case Outcome.Failed _ when !held.isEmpty() -> {}
      case Outcome.Deleted _, Outcome.Failed _, Outcome.Progressing _ ->
          save(plan.annotations(), plan, owner, memory);
    }
    return outcome.get();
  }

  private static void save(
      Map<StateAnnotation, String> annotations, Plan plan, OwnerAccess owner, OwnerMemory memory) {
    memory.remember(annotations);
    owner.save(memory.drift.withDigest(annotations, plan.request()));
  }

  /** Upstream's name for it in the metrics. An update is a change of Nodes alone. */
  private static String operation(Request request, OwnerMemory memory) {
    var settledSpec = memory.settled.map(known -> known.inputs().getFirst().spec());
    boolean sameSpec = settledSpec.equals(Optional.of(request.inputs().spec()));
    return "loadbalancer_" + (request.deleting() ? "delete" : sameSpec ? "update" : "ensure");
  }
}
