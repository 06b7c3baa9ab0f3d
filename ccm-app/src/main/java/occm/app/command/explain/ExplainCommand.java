package occm.app.command.explain;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Set;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionFailures;
import occm.app.command.plan.PlannedStep;
import occm.app.command.plan.ServicePreviews;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.wiring.Controller;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.text.NearestName;
import occm.octavia.inspect.Diagnosis;
import occm.octavia.inspect.DryRun;
import occm.octavia.inspect.Hop;
import occm.octavia.service.ServedClasses;
import occm.octavia.service.ServiceSpecs;

/** Reads one Service's resources afresh. */
public record ExplainCommand(Connections connections, Terminal terminal) {
  public Report run() {
    var name = name();
    terminal.progress("Reading the cluster");
    var cluster = connections.listClusterForAllRegions();
    var classes = ServedClasses.read(connections.config());
    var service = find(cluster, classes, name);
    terminal.progress("Reading the load balancer");
    var failures = new RegionFailures();
    var previews =
        new ServicePreviews(
            connections,
            cluster,
            region -> {
              if (connections.nodeRegions().several()) {
                region.requireOwn(cluster);
              }
              return region.planLoader();
            });
    var preview =
        previews
            .of(service, failures)
            .orElseThrow(
                () -> new ProblemException(failures.byRegion().values().iterator().next()));
    var region = preview.region().orElse(connections.regions().getFirst());
    var plan = preview.dryRun().map(DryRun::plan);
    var errors = new ArrayList<>(preview.errors());
    errors.addAll(failures.byRegion().values());
    var steps = preview.steps();
    if (!connections.runs(Controller.SERVICE)) {
      errors.add(
          new Problem(
              Reason.CONTROLLER_OFF,
              "The Service controller is off.",
              "Check --controllers, and enabled in [LoadBalancer]."));
    } else if (!service.hasFinalizer()) {
      errors.add(
          new Problem(
              Reason.NOT_NOTICED,
              "No controller has taken this Service up yet.",
              "If this lasts, check that the controller runs and holds its Lease."));
    }
    // A dry run cannot see that the cloud would refuse a step, as for a full quota. The Service's
    // condition has the last refusal.
    service
        .condition()
        .filter(
            last ->
                !last.status().equals("True")
                    && errors.isEmpty()
                    && !steps.isEmpty()
                    && steps.stream().noneMatch(PlannedStep::held))
        .filter(last -> !Set.of("Provisioning", "Deleting", "Degraded").contains(last.reason()))
        .ifPresent(
            last ->
                errors.add(
                    new Problem(
                        Reason.named(last.reason()).orElse(Reason.LAST_TRY_FAILED),
                        "The controller's last try failed. " + last.message(),
                        "")));
    plan.filter(found -> !found.request().deleting())
        .ifPresent(found -> errors.addAll(Diagnosis.of(found)));
    var unchecked = "";
    if (plan.filter(found -> !found.request().deleting() && !found.input().members().arePods())
        .isPresent()) {
      try {
        ServiceEndpoints.read(connections.kube().client(), name)
            .problem(service)
            .ifPresent(errors::add);
      } catch (ProblemException failure) {
        // The controller's own role has this right only with pod-members.
        unchecked = "Whether it has ready pods was not checked. " + failure.problem().cause();
      }
    }
    return new Explanation(
        name.toString(),
        preview.regionLabel(),
        service.ingress().stream()
            .map(entry -> entry.ip() + entry.hostname())
            .collect(joining(",")),
        plan.flatMap(Hop::pathOf).map(Explanation.PathItem::of).stream().toList(),
        ServiceSpecs.settingsOf(service, region.config()).effective().stream()
            .distinct()
            .map(Explanation.Setting::of)
            .toList(),
        steps,
        errors,
        preview.warnings().stream().filter(warning -> !errors.contains(warning)).toList(),
        unchecked);
  }

  private ServiceName name() {
    var operands = connections.flags().operands();
    if (operands.size() != 1 || !operands.getFirst().matches("([^/]+/)?[^/]+")) {
      throw new FlagException("explain needs one Service.", "Name it as NAMESPACE/SERVICE.");
    }
    var parts = operands.getFirst().split("/", 2);
    return parts.length == 2
        ? new ServiceName(parts[0], parts[1])
        : new ServiceName(connections.flags().get(CommandFlags.NAMESPACE), parts[0]);
  }

  private static Service find(ClusterView cluster, ServiceClasses classes, ServiceName name) {
    var service =
        cluster
            .service(name)
            .orElseThrow(
                () -> {
                  var known =
                      cluster.services().stream()
                          .filter(classes::needsController)
                          .map(Service::name)
                          .toList();
                  var meant =
                      known.stream()
                          .filter(other -> other.name().equals(name.name()))
                          .map(ServiceName::toString)
                          .findFirst()
                          .or(
                              () ->
                                  NearestName.to(
                                      name.toString(),
                                      known.stream().map(ServiceName::toString).toList()));
                  return new ProblemException(
                      Reason.NOT_FOUND,
                      "There is no Service " + name + ".",
                      meant
                          .map("Did you mean %s?"::formatted)
                          .orElse("kubectl get services -A lists them."));
                });
    var dropped = classes.noLongerServed(service);
    if (dropped.isPresent()) {
      throw new ProblemException(dropped.get());
    }
    if (!classes.needsController(service)) {
      var why =
          service.deleting()
              ? "is being deleted"
              : classes.isOfAnotherClass(service)
                  ? classes.whyOfAnotherClass(service)
                  : "is of type " + service.spec().type();
      throw new ProblemException(
          Reason.NOT_OURS,
          "Service %s %s, so this controller gives it no load balancer.".formatted(name, why),
          "");
    }
    return service;
  }
}
