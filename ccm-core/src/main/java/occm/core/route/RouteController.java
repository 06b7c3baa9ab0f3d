package occm.core.route;

import static java.util.stream.Collectors.toSet;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.events.Events;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.net.Cidr;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the router's pod routes, their address pairs and the Nodes' conditions in step. */
public final class RouteController {
  /**
   * How the controller runs.
   *
   * @param period how often the router is read
   * @param pairCheckPeriod how often the ports are read although the routes are right; 0 for never
   */
  public record Settings(
      List<Cidr> clusterCidrs, Duration period, Duration pairCheckPeriod, Supplier<Mode> mode) {}

  /**
   * The fields of a Node that routing depends on, so that a heartbeat does not count as a change.
   */
  private record RoutingFields(
      String uid, String providerId, List<String> podCidrs, List<NodeAddress> addresses) {
    RoutingFields(Node node) {
      this(node.uid(), node.providerId(), node.podCidrs(), node.addresses());
    }
  }

  private record Work(Mode mode, List<Route> stale, Set<RoutingFields> nodes) {}

  private static final Logger LOG = LoggerFactory.getLogger(RouteController.class);
  private static final String ROUTER = "router";
  private static final Duration GATHER = Duration.ofSeconds(1);
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(5), Duration.ofMinutes(2));

  private final Settings settings;
  private final ClusterView cluster;
  private final Routes routes;
  private final ProjectCheck project;
  private final ConditionWriter conditions;
  private final RouteReport report;
  private final Timekeeper time;
  private final RetryLimiter<Work> retries;
  private final Set<Route> onceLive = new HashSet<>();
  private Optional<Duration> pairsFoundRight = Optional.empty();

  public RouteController(
      Settings settings,
      ClusterView cluster,
      Routes routes,
      ProjectCheck project,
      ConditionWriter conditions,
      Events events,
      MeterRegistry meters,
      Timekeeper time) {
    this.settings = settings;
    this.cluster = cluster;
    this.routes = routes;
    this.project = project;
    this.conditions = conditions;
    this.report = new RouteReport(events, meters, time);
    this.time = time;
    this.retries = new RetryLimiter<>(BACKOFF, time);
  }

  public void start(Scheduler scheduler) {
    WorkQueue<String> queue = scheduler.queue("routes", 1, BACKOFF, _ -> reconcile());
    scheduler.every("route-period", settings.period(), () -> queue.add(ROUTER));
    cluster.onNodeChange(
        change -> {
          if (!change
                  .before()
                  .map(RoutingFields::new)
                  .equals(change.after().map(RoutingFields::new))
              && !change.latest().podCidrs().isEmpty()) {
            queue.addAfter(ROUTER, GATHER);
          }
        });
  }

  private Next reconcile() {
    report.passStarted();
    try {
      pass();
    } catch (ProblemException failure) {
      LOG.warn("Routes wait for the next pass. {}", failure.getMessage());
    }
    return new Next.Done();
  }

  private void pass() {
    // Read the Nodes after the routes. Otherwise the route of a Node that just joined could look
    // stale.
    var table = routes.list();
    var nodes = cluster.nodes();
    var audit = RouteAudit.of(nodes, table, settings.clusterCidrs());
    onceLive.retainAll(Set.copyOf(table));
    onceLive.addAll(audit.live().keySet());

    var routable =
        nodes.stream().filter(node -> routes.manages(node) && !node.podCidrs().isEmpty()).toList();
    var waiting =
        Stream.concat(
                audit.missing().stream().map(RouteAudit.PodRange::node).filter(routes::manages),
                routable.stream().filter(node -> !NetworkCondition.ROUTED.isOn(node)))
            .map(RoutingFields::new)
            .collect(toSet());
    var mode = settings.mode().get();
    boolean anyWork = !waiting.isEmpty() || !audit.stale().isEmpty() || pairCheckIsDue();
    if (anyWork && retries.begin(new Work(mode, audit.stale(), waiting))) {
      pairsFoundRight = Optional.empty();
      var nextHopPorts = routes.nextHopPorts(audit.nextHops());
      var plan =
          RoutePlanner.plan(
              new RoutePlanner.Input(
                  nodes,
                  routes::manages,
                  settings.clusterCidrs(),
                  audit,
                  nextHopPorts.byAddress(),
                  onceLive));
      audit
          .live()
          .forEach(
              (route, node) -> {
                if (routes.manages(node)
                    && !RouteAudit.isInside(route.destination(), settings.clusterCidrs())) {
                  report.unmanaged(route, node);
                }
              });
      if (carryOut(plan, mode, nextHopPorts, routable)) {
        retries.finished();
        pairsFoundRight = Optional.of(time.elapsed());
      }
    }
  }

  private boolean pairCheckIsDue() {
    var period = settings.pairCheckPeriod();
    return pairsFoundRight
        .map(then -> !period.isZero() && time.elapsed().minus(then).compareTo(period) >= 0)
        .orElse(true);
  }

  /** True if nothing is left to do. */
  private boolean carryOut(
      RoutePlan plan, Mode mode, Routes.NextHopPorts nextHopPorts, List<Node> routable) {
    Predicate<RouteStep> mayTake = step -> step.isAllowedIn(mode);
    var allowed = plan.steps().stream().filter(mayTake).toList();
    var withheld = plan.steps().stream().filter(mayTake.negate()).toList();
    if (!allowed.isEmpty()) {
      project.requireOwnProject();
    }
    var failed = RouteExecutor.execute(allowed, routes, nextHopPorts);
    report.done(allowed.stream().filter(step -> !failed.containsKey(step)).toList());
    report.withheld(withheld, mode);
    failed.forEach(report::failed);
    plan.unroutable().forEach(report::unroutable);

    // A Node whose repair is withheld stays marked as routed. The next pass needs that mark to
    // treat the difference as drift.
    var unrouted = new HashSet<>(plan.unroutable().keySet());
    Stream.concat(failed.keySet().stream(), withheld.stream().filter(step -> !step.repair()))
        .filter(
            step ->
                step.action() == RouteStep.Action.ADD_ROUTE
                    || step.action() == RouteStep.Action.ADD_PAIR)
        .forEach(step -> step.node().ifPresent(unrouted::add));
    boolean written = true;
    for (var node : routable) {
      written &=
          set(node, unrouted.contains(node) ? NetworkCondition.UNROUTED : NetworkCondition.ROUTED);
    }
    return written && failed.isEmpty() && withheld.isEmpty() && unrouted.isEmpty();
  }

  private boolean set(Node node, NetworkCondition condition) {
    try {
      if (!condition.isOn(node)) {
        conditions.set(node, condition);
      }
      return true;
    } catch (ProblemException failure) {
      LOG.warn("{}", failure.getMessage());
      return false;
    }
  }
}
