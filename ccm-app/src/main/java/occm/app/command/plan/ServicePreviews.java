package occm.app.command.plan;

import java.util.ArrayList;
import java.util.Optional;
import java.util.function.Function;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionConnection;
import occm.app.command.access.RegionFailures;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.octavia.inspect.DryRun;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.region.RegionChooser;
import occm.octavia.region.RegionDecision;
import occm.octavia.region.RegionFields;
import occm.octavia.region.RegionReader;
import occm.openstack.instances.RecentProjectCheck;

/** Asks the region planner, and then the chosen region's planners, about Services. */
public final class ServicePreviews {
  private final Connections connections;
  private final Function<RegionConnection, PlanLoader> loaders;
  private final RegionChooser chooser;
  private final Mode mode;

  public ServicePreviews(
      Connections connections,
      ClusterView cluster,
      Function<RegionConnection, PlanLoader> loaders) {
    this.connections = connections;
    this.loaders = loaders;
    this.mode = connections.cloud().mode();
    this.chooser =
        new RegionChooser(
            connections.regions().stream()
                .map(
                    region ->
                        new RegionReader(
                            region.name(),
                            region.requests(cluster),
                            region.clients(),
                            new RecentProjectCheck(
                                region.projectCheck(cluster), connections.time())))
                .toList());
  }

  /** Empty if the Service's region cannot be read. */
  public Optional<ServicePreview> of(Service service, RegionFailures failures) {
    return switch (chooser.decide(service, mode)) {
      case RegionDecision.Refuse(var why) -> Optional.of(ServicePreview.refused(why));
      case RegionDecision.Unknown(var why) -> Optional.of(ServicePreview.refused(why));
      case RegionDecision.Stay stay ->
          failures.attempt(connections.region(stay.region()), () -> staying(service, stay));
      case RegionDecision.Leave leave ->
          failures.attempt(
              connections.region(leave.region()), () -> leaving(service, leave, failures));
    };
  }

  private ServicePreview staying(Service service, RegionDecision.Stay stay) {
    var dryRun =
        dryRun(
            stay.unmoved().isEmpty() ? service : new RegionFields(service).withoutRecreate(),
            stay.region());
    var errors = new ArrayList<>(dryRun.plan().errors());
    var warnings = new ArrayList<>(dryRun.plan().warnings());
    stay.unmoved().ifPresent((stay.awaitsRecreate() ? warnings : errors)::addFirst);
    return new ServicePreview(
        Optional.of(connections.region(stay.region())),
        Optional.of(dryRun),
        PlannedStep.of(dryRun),
        errors,
        warnings);
  }

  private ServicePreview leaving(
      Service service, RegionDecision.Leave leave, RegionFailures failures) {
    var old = connections.region(leave.region());
    var removal =
        DryRun.of(
            service,
            chooser.reader(old.name()).requests().toRemove(service, mode),
            loaders.apply(old));
    var steps = new ArrayList<PlannedStep>();
    var errors = new ArrayList<>(removal.plan().errors());
    PlannedStep.inCloud(removal).forEach(step -> steps.add(step.in(old.name())));
    var moved = new RegionFields(service).afterLeaving(leave.loadBalancerId());
    failures
        .attempt(connections.region(leave.next()), () -> dryRun(moved, leave.next()))
        .ifPresent(
            creation -> {
              PlannedStep.of(creation).forEach(step -> steps.add(step.in(leave.next())));
              errors.addAll(creation.plan().errors());
            });
    return new ServicePreview(
        Optional.of(old), Optional.of(removal), steps, errors, removal.plan().warnings());
  }

  private DryRun dryRun(Service service, String region) {
    return DryRun.of(
        service,
        chooser.reader(region).requests().of(service, mode),
        loaders.apply(connections.region(region)));
  }
}
