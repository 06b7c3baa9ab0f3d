package occm.octavia.region;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.events.Events;
import occm.core.model.Condition;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.queue.RegionScheduler;
import occm.core.queue.Scheduler;
import occm.core.safety.Mode;
import occm.core.service.LoadBalancers;
import occm.core.service.Progress;
import occm.core.service.ServiceAccess;
import occm.octavia.model.stored.SavedRegion;
import occm.octavia.service.ServiceRequests;

/**
 * Saves each Service's region, hands the Service to that region's engine, and carries out moves.
 */
public final class RegionalLoadBalancers implements LoadBalancers {
  private static final Duration AT_ONCE = Duration.ofSeconds(1);

  private final RegionChooser chooser;
  private final List<String> names;
  private final List<LoadBalancers> engines;
  private final Supplier<Mode> mode;
  private final Events events;

  // Both by the Service's UID. The first saves a search when a GitOps tool strips the annotation.
  private final Map<String, SavedRegion> lastSaved = new ConcurrentHashMap<>();
  private final Map<String, Problem> warned = new ConcurrentHashMap<>();

  /** Takes the regions' engines in the order of the chooser's readers. */
  public RegionalLoadBalancers(
      RegionChooser chooser, List<LoadBalancers> engines, Supplier<Mode> mode, Events events) {
    this.chooser = chooser;
    this.names = chooser.names();
    this.engines = engines;
    this.mode = mode;
    this.events = events;
  }

  @Override
  public ServiceClasses classes() {
    return engines.getFirst().classes();
  }

  @Override
  public void start(Scheduler scheduler, Consumer<ServiceName> wake) {
    for (var name : names) {
      engine(name).start(new RegionScheduler(scheduler, queueOf(name)), wake);
    }
  }

  @Override
  public List<String> regions() {
    return names.stream().map(this::queueOf).toList();
  }

  @Override
  public String regionOf(Service service) {
    return queueOf(
        saved(service)
            .map(SavedRegion::name)
            .orElseGet(() -> RegionPlanner.wantedBy(service, names)));
  }

  @Override
  public Progress ensure(ServiceAccess access) {
    return reconcile(access, false);
  }

  @Override
  public Progress remove(ServiceAccess access) {
    var progress = reconcile(access, true);
    if (progress instanceof Progress.Removed) {
      lastSaved.remove(access.service().uid());
      warned.remove(access.service().uid());
    }
    return progress;
  }

  private Progress reconcile(ServiceAccess access, boolean removing) {
    var saved = saved(access.service());
    return switch (chooser.decide(access.service(), saved, removing, mode.get())) {
      case RegionDecision.Refuse(var why) -> new Progress.Failed(List.of(why));
      case RegionDecision.Unknown(var why) -> throw new ProblemException(why);
      case RegionDecision.Leave leave -> leave(access, leave);
      case RegionDecision.Stay stay -> {
        if (stay.save()) {
          save(
              access,
              new SavedRegion(stay.region(), saved.flatMap(SavedRegion::leaving)),
              Set.of());
        }
        yield removing ? engine(stay.region()).remove(access) : serve(access, stay);
      }
    };
  }

  private Progress serve(ServiceAccess access, RegionDecision.Stay stay) {
    var service = access.service();
    if (stay.unmoved().isEmpty()) {
      warned.remove(service.uid());
      return engine(stay.region()).ensure(access);
    }
    var why = stay.unmoved().get();
    if (stay.awaitsRecreate() && !why.equals(warned.put(service.uid(), why))) {
      events.warning(service.ref(), why);
    }
    var progress = engine(stay.region()).ensure(new WithoutRecreate(access));
    return switch (progress) {
      case Progress.Ready ready when stay.awaitsRecreate() ->
          new Progress.Ready(ready.ingress(), Condition.failed(why), ready.changed());
      case Progress.Ready _ -> new Progress.Failed(List.of(why));
      case Progress.Failed(var problems) ->
          new Progress.Failed(Stream.concat(Stream.of(why), problems.stream()).toList());
      case Progress.Working _, Progress.Removed _ -> progress;
    };
  }

  /** The saved region changes last, so that after a crash the old region is visited again. */
  private Progress leave(ServiceAccess access, RegionDecision.Leave leave) {
    save(access, new SavedRegion(leave.region(), Optional.of(leave.loadBalancerId())), Set.of());
    var progress = engine(leave.region()).remove(access);
    var activity = "Moving from region %s to %s.".formatted(leave.region(), leave.next());
    if (progress instanceof Progress.Working working) {
      return new Progress.Working(activity + " " + working.activity(), working.recheck(), false);
    }
    if (!(progress instanceof Progress.Removed)) {
      return progress;
    }
    access.unpublish();
    save(
        access,
        SavedRegion.in(leave.next()),
        new RegionFields(access.service()).stateOf(leave.loadBalancerId()));
    events.normal(
        access.service().ref(),
        "LeftRegion",
        "Nothing of the Service is left in region %s.".formatted(leave.region()));
    return new Progress.Working(activity, AT_ONCE, false);
  }

  private void save(ServiceAccess access, SavedRegion region, Set<String> toRemove) {
    var annotations = new HashMap<String, String>();
    toRemove.forEach(name -> annotations.put(name, ""));
    var edit = ServiceRequests.savedOn(access.service()).toBeIn(region);
    annotations.put(edit.annotation().annotation(), edit.text());
    access.annotate(annotations);
    lastSaved.put(access.service().uid(), region);
  }

  private Optional<SavedRegion> saved(Service service) {
    return ServiceRequests.savedOn(service)
        .region()
        .or(() -> Optional.ofNullable(lastSaved.get(service.uid())));
  }

  private LoadBalancers engine(String region) {
    return engines.get(names.indexOf(region));
  }

  /** A region that is not configured is never called, so its Services may wait in any queue. */
  private String queueOf(String region) {
    return names.indexOf(region) > 0 ? region : "";
  }

  private record WithoutRecreate(ServiceAccess access) implements ServiceAccess {
    @Override
    public Service service() {
      return new RegionFields(access.service()).withoutRecreate();
    }

    @Override
    public void requireCurrent() {
      access.requireCurrent();
    }

    @Override
    public void annotate(Map<String, String> annotations) {
      access.annotate(annotations);
    }

    @Override
    public void unpublish() {
      access.unpublish();
    }
  }
}
