package occm.app.command.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import occm.app.command.access.Connections;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.flags.Flags;
import occm.app.wiring.Controller;
import occm.app.wiring.Controllers;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.node.NodeDryRun;
import occm.core.node.NodeStep;
import occm.core.problem.Problem;
import occm.core.route.RouteAudit;
import occm.core.route.RoutePlanner;
import occm.core.safety.Mode;
import occm.octavia.cloud.Snapshot;
import occm.octavia.inspect.DryRun;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.settings.ServiceClassKeys;
import occm.openstack.instances.NodeKeys;
import occm.openstack.routes.NeutronRoutes;

/** Asks each controller's own planner what it would do. */
public record PlanCommand(Connections connections, Terminal terminal) {
  private static final int SERVICES_AT_ONCE = 8;

  public Report run() {
    var flags = connections.flags();
    var files =
        flags.isGiven(CommandFlags.FILENAME) ? flags.get(CommandFlags.FILENAME) : List.<String>of();
    var manifests =
        files.stream()
            .flatMap(file -> Manifest.read(file, flags.get(CommandFlags.NAMESPACE)).stream())
            .toList();
    terminal.progress("Reading the cluster");
    var cluster = connections.listOwnCluster();
    if (!files.isEmpty()) {
      if (!connections.runs(Controller.SERVICE)) {
        throw new FlagException(
            "The Service controller is off, so it would ignore these manifests.",
            "Check --controllers, and enabled in [LoadBalancer].");
      }
      return new PlanReport(
          services(
              cluster, manifests.stream().map(manifest -> manifest.asApplied(cluster)).toList()),
          true);
    }
    Controllers.check(Controller.enabledBy(flags), flags, connections.config());
    var entries = new ArrayList<>(nodes(cluster));
    if (connections.runs(Controller.ROUTE)) {
      entries.add(routes(cluster));
    }
    if (connections.runs(Controller.SERVICE)) {
      entries.addAll(services(cluster, cluster.services()));
      entries.addAll(noLongerServed(cluster));
    }
    return new PlanReport(entries, false);
  }

  private List<PlanReport.Entry> nodes(ClusterView cluster) {
    terminal.progress("Looking up the Nodes' servers");
    var dryRun = new NodeDryRun(cluster.nodes(), connections.instances());
    if (connections.runs(Controller.CLOUD_NODE)) {
      dryRun.addNodeController();
    }
    if (connections.runs(Controller.CLOUD_NODE_LIFECYCLE)) {
      dryRun.addLifecycleController();
    }
    boolean mayDelete =
        connections.config().section(NodeKeys.NODE).get(NodeKeys.DELETE_WHEN_GONE)
            && connections.cloud().mode() != Mode.PAUSED;
    var entries = new ArrayList<PlanReport.Entry>();
    dryRun
        .byNode()
        .forEach(
            (node, plan) -> {
              boolean moves =
                  plan.steps().stream()
                      .anyMatch(
                          step ->
                              step instanceof NodeStep.Initialise
                                  || step instanceof NodeStep.SetAddresses
                                  || (step instanceof NodeStep.Delete && mayDelete));
              entries.add(
                  new PlanReport.Entry(
                      "Node",
                      node.name(),
                      plan.steps().stream()
                          .map(step -> PlannedStep.of(node, step, mayDelete))
                          .toList(),
                      plan.problems(),
                      List.of(),
                      moves
                          ? "Once this is done, routes and load balancers may need further steps."
                          : ""));
            });
    return entries;
  }

  private PlanReport.Entry routes(ClusterView cluster) {
    terminal.progress("Reading the router");
    var cloud = connections.clients();
    var routes =
        new NeutronRoutes(
            connections.routerId(),
            connections.cloud().session(),
            cloud.subnets(),
            cloud.portEditor(),
            connections.time());
    var ranges = connections.flags().get(Flags.CLUSTER_CIDR);
    var audit = RouteAudit.of(cluster.nodes(), routes.list(), ranges);
    var plan =
        RoutePlanner.plan(
            new RoutePlanner.Input(
                cluster.nodes(),
                routes::manages,
                ranges,
                audit,
                routes.nextHopPorts(audit.nextHops()).byAddress(),
                Set.of()));
    var errors =
        plan.unroutable().entrySet().stream()
            .map(
                entry ->
                    new Problem(
                        entry.getValue().reason(),
                        "Node " + entry.getKey().name() + ": " + entry.getValue().cause(),
                        entry.getValue().fix()))
            .toList();
    return new PlanReport.Entry(
        "Router",
        connections.routerId(),
        plan.steps().stream()
            .map(step -> PlannedStep.of(step, connections.cloud().mode()))
            .toList(),
        errors,
        List.of(),
        "");
  }

  private List<PlanReport.Entry> services(ClusterView cluster, List<Service> all) {
    var services =
        all.stream().filter(ServiceClassKeys.read(connections.config())::needsController).toList();
    if (services.isEmpty()) {
      return List.of();
    }
    terminal.progress("Reading the load balancers");
    var cloud = connections.clients();
    var loader = new PlanLoader(cloud, Snapshot.take(cloud));
    var requests = connections.requests(cluster);
    var mode = connections.cloud().mode();
    var begun = new AtomicInteger();
    return services.stream()
        .gather(
            Gatherers.mapConcurrent(
                SERVICES_AT_ONCE,
                service -> {
                  terminal.progress(
                      "Planning Service %d of %d"
                          .formatted(begun.incrementAndGet(), services.size()));
                  return entry(DryRun.of(service, requests, loader, mode));
                }))
        .toList();
  }

  private List<PlanReport.Entry> noLongerServed(ClusterView cluster) {
    var classes = ServiceClassKeys.read(connections.config());
    return cluster.services().stream()
        .flatMap(
            service ->
                classes
                    .noLongerServed(service)
                    .map(
                        problem ->
                            new PlanReport.Entry(
                                "Service",
                                service.name().toString(),
                                List.of(),
                                List.of(problem),
                                List.of(),
                                ""))
                    .stream())
        .toList();
  }

  private static PlanReport.Entry entry(DryRun dryRun) {
    var plan = dryRun.plan();
    var steps = PlannedStep.of(dryRun).stream().map(Manifest::withoutStandIns).toList();
    var incomplete =
        plan.pending()
            .map(
                root ->
                    "Load balancer %s is %s, so the rest cannot be planned yet."
                        .formatted(root.id(), root.provisioningStatus()))
            .or(
                () ->
                    plan.awaitedHost()
                        .map(
                            host ->
                                "It joins its group once Service %s has its address."
                                    .formatted(host.path())))
            .orElse(
                plan.awaitsPublication()
                    ? "Its old load balancer is left once the new address is published."
                    : "");
    return new PlanReport.Entry(
        "Service",
        dryRun.service().name().toString(),
        steps,
        plan.errors(),
        plan.warnings(),
        incomplete);
  }
}
