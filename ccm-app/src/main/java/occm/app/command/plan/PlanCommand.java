package occm.app.command.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionConnection;
import occm.app.command.access.RegionFailures;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.flags.Flags;
import occm.app.wiring.Controller;
import occm.app.wiring.Controllers;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.node.NodeDryRun;
import occm.core.node.NodeStep;
import occm.core.node.OutOfServicePolicy;
import occm.core.problem.Problem;
import occm.core.route.RouteAudit;
import occm.core.route.RoutePlanner;
import occm.core.safety.Mode;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.model.Outcome;
import occm.octavia.plan.Plan;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServedClasses;
import occm.openstack.instances.NodeKeys;
import occm.openstack.regions.NodeRegionPlanner;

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
    var cluster = connections.listClusterForAllRegions();
    var failures = new RegionFailures();
    if (connections.nodeRegions().several()) {
      connections
          .regions()
          .forEach(region -> failures.attempt(region, () -> region.requireOwn(cluster)));
    }
    if (!files.isEmpty()) {
      if (!connections.runs(Controller.SERVICE)) {
        throw new FlagException(
            "The Service controller is off, so it would ignore these manifests.",
            "Check --controllers, and enabled in [LoadBalancer].");
      }
      return report(
          services(
              cluster,
              manifests.stream().map(manifest -> manifest.asApplied(cluster)).toList(),
              failures),
          failures,
          true);
    }
    Controllers.check(Controller.enabledBy(flags), flags, connections.config());
    var entries = new ArrayList<PlanReport.Entry>();
    if (connections.runs(Controller.CLOUD_NODE)) {
      connections
          .findRegions(cluster)
          .forEach((node, decision) -> entries.add(unplaced(node, decision)));
    }
    for (var region : connections.regions()) {
      failures.attempt(region, () -> nodes(cluster, region)).ifPresent(entries::addAll);
      if (region.runs(Controller.ROUTE)) {
        failures.attempt(region, () -> routes(cluster, region)).ifPresent(entries::add);
      }
    }
    if (connections.runs(Controller.SERVICE)) {
      entries.addAll(services(cluster, cluster.services(), failures));
      entries.addAll(noLongerServed(cluster));
    }
    return report(entries, failures, false);
  }

  private static PlanReport report(
      List<PlanReport.Entry> entries, RegionFailures failures, boolean ofManifests) {
    var all = new ArrayList<>(entries);
    failures
        .byRegion()
        .forEach(
            (name, problem) ->
                all.add(
                    new PlanReport.Entry(
                        "Region", name, "", List.of(), List.of(problem), List.of(), "")));
    return new PlanReport(all, ofManifests);
  }

  private PlanReport.Entry unplaced(Node node, NodeRegionPlanner.Decision decision) {
    if (decision instanceof NodeRegionPlanner.Decision.Place place) {
      return new PlanReport.Entry(
          "Node",
          node.name(),
          place.region(),
          List.of(PlannedStep.of(node, place.step(), false, connections.cloud().mode())),
          List.of(),
          List.of(),
          "Once this is done, the Node may need further steps.");
    }
    var errors =
        decision instanceof NodeRegionPlanner.Decision.Refuse(var why)
            ? List.of(why)
            : List.<Problem>of();
    return new PlanReport.Entry("Node", node.name(), "", List.of(), errors, List.of(), "");
  }

  private List<PlanReport.Entry> nodes(ClusterView cluster, RegionConnection region) {
    terminal.progress("Looking up the Nodes' servers");
    var own = region.part(cluster).own().nodes();
    var dryRun = new NodeDryRun(own, region.instances());
    if (connections.runs(Controller.CLOUD_NODE)) {
      dryRun.addNodeController(
          connections.config().section(NodeKeys.NODE).get(NodeKeys.FOLLOW_LABELS));
    }
    if (connections.runs(Controller.CLOUD_NODE_LIFECYCLE)) {
      long elsewhere =
          cluster.nodes().stream()
              .filter(node -> node.hasTaint(OutOfServicePolicy.TAINT) && !own.contains(node))
              .count();
      dryRun.addLifecycleController(NodeKeys.outOfService(connections.config()), elsewhere);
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
                      region.label(),
                      plan.steps().stream()
                          .map(
                              step ->
                                  PlannedStep.of(node, step, mayDelete, connections.cloud().mode()))
                          .toList(),
                      plan.problems(),
                      List.of(),
                      moves
                          ? "Once this is done, routes and load balancers may need further steps."
                          : ""));
            });
    return entries;
  }

  private PlanReport.Entry routes(ClusterView whole, RegionConnection region) {
    terminal.progress("Reading the router");
    var cluster = region.part(whole).served();
    var routes = region.part(whole).routes(region.router());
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
        region.routerId(),
        region.label(),
        plan.steps().stream()
            .map(step -> PlannedStep.of(step, connections.cloud().mode()))
            .toList(),
        errors,
        List.of(),
        "");
  }

  private List<PlanReport.Entry> services(
      ClusterView cluster, List<Service> all, RegionFailures failures) {
    var services =
        all.stream().filter(ServedClasses.read(connections.config())::needsController).toList();
    if (services.isEmpty()) {
      return List.of();
    }
    terminal.progress("Reading the load balancers");
    var loaders = new ConcurrentHashMap<RegionConnection, PlanLoader>();
    var previews =
        new ServicePreviews(
            connections,
            cluster,
            region ->
                loaders.computeIfAbsent(
                    region,
                    _ -> new PlanLoader(region.clients(), Snapshot.take(region.clients()))));
    var begun = new AtomicInteger();
    return services.stream()
        .gather(
            Gatherers.mapConcurrent(
                SERVICES_AT_ONCE,
                service -> {
                  terminal.progress(
                      "Planning Service %d of %d"
                          .formatted(begun.incrementAndGet(), services.size()));
                  return previews.of(service, failures).map(preview -> entry(service, preview));
                }))
        .flatMap(Optional::stream)
        .toList();
  }

  private List<PlanReport.Entry> noLongerServed(ClusterView cluster) {
    var classes = ServedClasses.read(connections.config());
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
                                "",
                                List.of(),
                                List.of(problem),
                                List.of(),
                                ""))
                    .stream())
        .toList();
  }

  private static PlanReport.Entry entry(Service service, ServicePreview preview) {
    return new PlanReport.Entry(
        "Service",
        service.name().toString(),
        preview.regionLabel(),
        preview.steps().stream().map(Manifest::withoutStandIns).toList(),
        preview.errors(),
        preview.warnings(),
        preview.dryRun().map(dryRun -> whyIncomplete(dryRun.plan())).orElse(""));
  }

  private static String whyIncomplete(Plan plan) {
    return plan.pending()
        .map(
            root ->
                "Load balancer %s is %s, so the rest cannot be planned yet."
                    .formatted(root.id(), root.provisioningStatus()))
        .or(() -> plan.waits().outcome().map(Outcome.Progressing::activity))
        .orElse(
            plan.awaitsPublication()
                ? "Its old load balancer is left once the new address is published."
                : "");
  }
}
