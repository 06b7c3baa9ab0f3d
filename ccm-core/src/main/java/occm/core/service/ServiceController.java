package occm.core.service;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import occm.core.events.Events;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.Condition;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.service.TrackedService.Work;
import occm.core.time.Timekeeper;

/** Creates, updates and deletes the load balancer of each Service of type LoadBalancer. */
public final class ServiceController {
  /** The condition of a Service for which nothing has been done yet. */
  public static final Condition TAKEN_UP =
      new Condition("False", "Provisioning", "The Service was taken up.");

  private static final Backoff RETRY = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(5));
  private static final Duration NODES_SETTLE = Duration.ofMillis(500);
  // A new Node's ports are found through its server. Until then it would be a closed member.
  private static final Duration NODE_INITIALISES = Duration.ofSeconds(5);

  private static final Duration CACHE_LAG = Duration.ofSeconds(1);
  private static final int LEAST_WORKERS = 64;

  private final ClusterView cluster;
  private final ServiceWriter writer;
  private final LoadBalancers loadBalancers;
  private final ServiceClasses classes;
  private final Timekeeper time;
  private final Map<ServiceName, TrackedService> tracked = new ConcurrentHashMap<>();
  private final ServiceMetrics metrics;
  private final ProgressReporter reporter;

  public ServiceController(
      ClusterView cluster,
      ServiceWriter writer,
      LoadBalancers loadBalancers,
      Events events,
      Timekeeper time,
      MeterRegistry registry) {
    this.cluster = cluster;
    this.writer = writer;
    this.loadBalancers = loadBalancers;
    this.classes = loadBalancers.classes();
    this.time = time;
    this.metrics = new ServiceMetrics(registry, tracked.values());
    this.reporter = new ProgressReporter(classes, events, metrics, time);
  }

  /**
   * Takes {@code workers} as a minimum: no reconcile waits for a load balancer, so many are cheap.
   */
  public void start(Scheduler scheduler, int workers) {
    var services = new ServiceQueues(this::regionOf, this::reconcile);
    for (var region : loadBalancers.regions()) {
      services.open(scheduler, region, Math.max(workers, LEAST_WORKERS), RETRY);
    }
    WorkQueue<String> nodes = scheduler.queue("service-nodes", 1, RETRY, _ -> queueAll(services));
    loadBalancers.start(scheduler, services::add);
    cluster.onServiceChange(
        change -> {
          if (needsReconcile(change)) {
            services.add(change.latest().name());
          }
        });
    cluster.onNodeChange(
        change -> {
          if (!change
              .before()
              .map(Eligibility::membershipFields)
              .equals(change.after().map(Eligibility::membershipFields))) {
            nodes.addAfter(
                "all",
                change.after().filter(Eligibility::awaitsServer).isPresent()
                    ? NODE_INITIALISES
                    : NODES_SETTLE);
          }
        });
  }

  private String regionOf(ServiceName name) {
    return cluster
        .service(name)
        .or(() -> Optional.ofNullable(tracked.get(name)).map(known -> known.last))
        .map(loadBalancers::regionOf)
        .orElse("");
  }

  private Next queueAll(WorkQueue<ServiceName> services) {
    var start = time.elapsed();
    tracked.keySet().forEach(services::add);
    metrics.nodesQueued(time.elapsed().minus(start));
    return new Next.Done();
  }

  /**
   * Ignores a change to the condition alone. Otherwise writing a failure to it would requeue the
   * Service and skip the back-off.
   */
  private static boolean needsReconcile(Change<Service> change) {
    Function<Service, List<Object>> inputs =
        service ->
            List.of(
                service.uid(),
                service.deleting(),
                service.finalizers(),
                service.annotations(),
                service.annotationBytes(),
                service.spec(),
                service.ingress());
    return !change.before().map(inputs).equals(change.after().map(inputs));
  }

  private Next reconcile(ServiceName name) {
    try {
      var cached = cluster.service(name);
      var known = tracked.get(name);
      if (known != null
          && cached.filter(service -> service.uid().equals(known.last.uid())).isEmpty()) {
        var next = removeVanished(known);
        if (tracked.containsKey(name)) {
          return next;
        }
      }
      if (cached.filter(this::isOurConcern).isPresent()) {
        return reconcileLive(cached.get());
      }
      reporter.passedOver(name, cached);
      return new Next.Done();
    } catch (StaleServiceException _) {
      return new Next.After(CACHE_LAG);
    }
  }

  private boolean isOurConcern(Service service) {
    return tracked.containsKey(service.name()) || classes.needsController(service);
  }

  private Next reconcileLive(Service service) {
    boolean isNew = !tracked.containsKey(service.name()) && service.ingress().isEmpty();
    var known = tracked.computeIfAbsent(service.name(), _ -> new TrackedService(service));
    if (classes.serves(service) && (isNew || known.history.wasEdited(known.last, service))) {
      reporter.begin(known, Work.ENSURE);
    }
    known.last = service;
    var live = new LiveService(service, writer, known.history);
    try {
      if (classes.serves(service)) {
        hold(live);
        return follow(loadBalancers.ensure(live), live, known);
      }
      return follow(loadBalancers.remove(live), live, known);
    } catch (ProblemException failure) {
      var condition = reporter.failed(known, List.of(failure.problem()), "SyncLoadBalancerFailed");
      // The cloud could not be reached, so it is unknown whether the load balancer still serves.
      live.setCondition(new Condition("Unknown", condition.reason(), condition.message()));
      return new Next.Retry();
    } finally {
      known.last = live.service();
      metrics.show(
          service.name(), known.last.condition().filter(_ -> tracked.containsKey(service.name())));
    }
  }

  /**
   * Beside other classes, a finalizer without the condition would look like another controller's.
   */
  private void hold(LiveService live) {
    var service = live.service();
    if (!classes.name().isEmpty() && !service.hasFinalizer() && service.condition().isEmpty()) {
      live.setCondition(TAKEN_UP);
    }
    live.hold();
  }

  private Next follow(Progress progress, LiveService live, TrackedService known) {
    return switch (progress) {
      case Progress.Ready ready -> {
        live.setStatus(ready.ingress(), Optional.of(ready.health()));
        reporter.ready(known, ready);
        yield new Next.Done();
      }
      case Progress.Working working -> {
        if (!classes.serves(live.service())) {
          reporter.begin(known, Work.REMOVE);
        }
        live.setCondition(reporter.working(known, working));
        yield new Next.After(working.recheck());
      }
      case Progress.Failed(var problems) -> {
        live.setCondition(reporter.failed(known, problems, "SyncLoadBalancerFailed"));
        yield new Next.Retry();
      }
      case Progress.Removed removed -> {
        var service = live.service();
        if (classes.isOfAnotherClass(service) && !classes.cleansUp(service)) {
          // The address and the finalizer may already be those of its new class's controller.
          live.setStatus(service.ingress(), Optional.empty());
        } else {
          live.release();
        }
        yield forget(known, removed);
      }
    };
  }

  private Next removeVanished(TrackedService known) {
    Progress progress;
    try {
      progress = loadBalancers.remove(new VanishedService(known.last, writer));
    } catch (ProblemException failure) {
      progress = new Progress.Failed(List.of(failure.problem()));
    }
    return switch (progress) {
      case Progress.Removed removed -> forget(known, removed);
      case Progress.Working working -> new Next.After(working.recheck());
      case Progress.Failed(var problems) -> {
        reporter.failed(known, problems, "DeleteLoadBalancerFailed");
        yield new Next.Retry();
      }
      case Progress.Ready _ -> throw new IllegalStateException("A removal cannot end as ready.");
    };
  }

  private Next forget(TrackedService known, Progress.Removed removed) {
    tracked.remove(known.last.name());
    reporter.removed(known, removed);
    return new Next.Done();
  }
}
