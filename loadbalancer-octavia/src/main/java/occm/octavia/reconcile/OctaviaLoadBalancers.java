package occm.octavia.reconcile;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.service.LoadBalancers;
import occm.core.service.Progress;
import occm.core.service.ServiceAccess;
import occm.octavia.assess.Assessor;
import occm.octavia.execute.Tools;
import occm.octavia.observed.Cloud;
import occm.octavia.observed.Subject;
import occm.octavia.orphans.OrphanGauge;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Octavia's load balancers. Answers from memory or a snapshot where it can, and else reads afresh.
 */
public final class OctaviaLoadBalancers implements LoadBalancers {
  private static final Logger LOG = LoggerFactory.getLogger(OctaviaLoadBalancers.class);
  private static final Duration MODE_POLL = Duration.ofSeconds(3);

  private final Surroundings around;
  private final Map<String, ReconcileCache> memories = new ConcurrentHashMap<>();
  private @Nullable Machinery machinery;

  public OctaviaLoadBalancers(Surroundings around) {
    this.around = around;
  }

  @Override
  public void start(Scheduler scheduler, Consumer<ServiceName> wake) {
    var time = around.time();
    var cloud = Cloud.of(around.session(), around.portEditor(), time);
    var assessor =
        new Assessor(around.clusterName(), around.config(), around.cluster(), cloud, time);
    var orphans =
        new OrphanGauge(around.clusterName(), assessor, around.cluster(), time, around.meters());
    var checks = new DriftChecks(cloud, time, orphans::update);
    machinery =
        new Machinery(
            cloud,
            assessor,
            around.projectCheck(),
            checks,
            new Poller(cloud.octavia(), time, scheduler, wake),
            new CreateLimiter(assessor.settings().maxCreates(), wake),
            new LoadBalancerLocks(),
            Tools.of(cloud, scheduler, time),
            new Reporter(around.events(), around.meters(), time),
            time);

    Runnable wakeAll =
        () ->
            around.cluster().services().stream()
                .filter(service -> memories.containsKey(service.uid()))
                .map(Service::name)
                .forEach(wake);
    var interval = assessor.settings().driftCheck();
    if (!interval.isZero()) {
      WorkQueue<String> rounds =
          scheduler.queue(
              "load-balancer-drift",
              1,
              new Backoff(interval, interval),
              _ -> {
                checks.begin();
                wakeAll.run();
                return new Next.After(interval);
              });
      rounds.addAfter("all", interval);
    }
    var lastMode = new AtomicReference<>(around.mode().get());
    scheduler.every(
        "load-balancer-mode",
        MODE_POLL,
        () -> {
          var mode = around.mode().get();
          if (lastMode.getAndSet(mode) != mode) {
            wakeAll.run();
          }
        });
  }

  @Override
  public Progress ensure(ServiceAccess access) {
    var shared = requireNonNull(machinery);
    var subject = shared.assessor().subject(access.service());
    var reconcile = begin(shared, access, subject, false);
    var memory = reconcile.memory();
    var settled = memory.settled.filter(known -> known.inputs().contains(reconcile.inputs()));
    if (settled.filter(known -> known.round() == reconcile.round()).isPresent()) {
      return repeat(settled.get(), access);
    }
    boolean maySeeNoChange = settled.isPresent() || (memory.isNew && subject.isPublished());
    memory.isNew = false;
    if (maySeeNoChange) {
      try {
        var confirmed =
            shared.checks().snapshot().flatMap(snapshot -> reconcile.confirm(subject, snapshot));
        if (confirmed.isPresent()) {
          return confirmed.get();
        }
      } catch (ProblemException failure) {
        var known = settled.orElseThrow(() -> failure);
        LOG.warn("Could not check for drift: {}", failure.getMessage());
        return repeat(known, access);
      }
    }
    boolean onlyNodesChanged =
        memory
            .settled
            .filter(known -> known.inputs().getFirst().spec().equals(reconcile.inputs().spec()))
            .isPresent();
    return converge(onlyNodesChanged ? "loadbalancer_update" : "loadbalancer_ensure", reconcile);
  }

  @Override
  public Progress remove(ServiceAccess access) {
    var shared = requireNonNull(machinery);
    var progress =
        converge(
            "loadbalancer_delete",
            begin(shared, access, shared.assessor().subject(access.service()), true));
    if (progress instanceof Progress.Removed) {
      memories.remove(access.service().uid());
    }
    return progress;
  }

  private Reconcile begin(
      Machinery shared, ServiceAccess access, Subject subject, boolean removing) {
    var memory = memories.computeIfAbsent(access.service().uid(), _ -> new ReconcileCache());
    return new Reconcile(
        shared,
        access,
        memory,
        Inputs.of(subject, around.mode().get()),
        shared.checks().round(),
        removing);
  }

  private static Progress converge(String operation, Reconcile reconcile) {
    return reconcile
        .waits()
        .continuing()
        .orElseGet(() -> reconcile.shared().reporter().timed(operation, reconcile::converge));
  }

  private static Progress repeat(ReconcileCache.Settled settled, ServiceAccess access) {
    access.annotate(settled.annotations());
    return settled.ready();
  }
}
