package occm.octavia.reconcile;

import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.events.Events;
import occm.core.model.Condition;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.safety.Mode;
import occm.core.service.Progress;
import occm.core.time.Timekeeper;
import occm.octavia.ownership.Claim;
import occm.octavia.step.Step;
import occm.openstack.octavia.Listener;

/** The events and metrics of the load balancers. */
final class Reporter {
  private static final int STEPS_SHOWN = 5;
  private static final Duration[] BUCKETS =
      Stream.of(
              IntStream.of(10, 50, 100, 500, 1_000),
              IntStream.rangeClosed(1, 12).map(step -> step * 2_500),
              IntStream.of(50_000, 75_000, 100_000, 1_000_000))
          .flatMap(millis -> millis.mapToObj(Duration::ofMillis))
          .toArray(Duration[]::new);

  private final Events events;
  private final MeterRegistry meters;
  private final Timekeeper time;
  private final Map<ServiceName, Meter> statusGauges = new ConcurrentHashMap<>();

  Reporter(Events events, MeterRegistry meters, Timekeeper time) {
    this.events = events;
    this.meters = meters;
    this.time = time;
  }

  /** Under upstream's names and buckets. */
  Progress timed(String operation, Supplier<Progress> reconcile) {
    var start = time.elapsed();
    boolean failed = false;
    try {
      var progress = reconcile.get();
      failed = progress instanceof Progress.Failed;
      return progress;
    } catch (ProblemException failure) {
      failed = true;
      throw failure;
    } finally {
      Timer.builder("cloudprovider_openstack_reconcile_duration")
          .tag("operation", operation)
          .serviceLevelObjectives(BUCKETS)
          .register(meters)
          .record(time.elapsed().minus(start));
      meters.counter("cloudprovider_openstack_reconcile", "operation", operation).increment();
      meters
          .counter("cloudprovider_openstack_reconcile_errors", "operation", operation)
          .increment(failed ? 1 : 0);
    }
  }

  /** Raises each warning once for as long as it holds. */
  void warn(Service service, ReconcileCache memory, List<Problem> warnings) {
    warnings.stream()
        .filter(warning -> !memory.warned.contains(warning))
        .forEach(warning -> events.warning(service.ref(), warning));
    memory.warned = warnings;
  }

  void repaired(Service service, List<Step> steps) {
    if (!steps.isEmpty()) {
      steps.forEach(
          step -> meters.counter("occm_drift_repairs", "resource", step.resource()).increment());
      events.normal(
          service.ref(),
          "DriftRepaired",
          "The cloud differed from the Service. Done: " + describe(steps) + ".");
    }
  }

  void operatingStatus(ServiceName name, Optional<String> status) {
    var shown = statusGauges.get(name);
    if (Optional.ofNullable(shown).map(gauge -> gauge.getId().getTag("status")).equals(status)) {
      return;
    }
    if (shown != null) {
      meters.remove(shown);
      statusGauges.remove(name);
    }
    status.ifPresent(
        value ->
            statusGauges.put(
                name,
                Gauge.builder("occm_load_balancer_operating_status", () -> 1)
                    .description("Octavia's operating status of a Service's load balancer.")
                    .tags("namespace", name.namespace(), "service", name.name(), "status", value)
                    .register(meters)));
  }

  static Problem held(List<Step> steps, Mode mode) {
    return mode == Mode.PAUSED
        ? new Problem(
            "Paused",
            "The mode is paused, so this was not done: " + describe(steps) + ".",
            "Set the mode, in cloud.conf or on the Service, to repair.")
        : new Problem(
            "DriftDetected",
            "The cloud differs from the Service, and the mode is report. A repair would "
                + describe(steps)
                + ".",
            "Set the mode to repair, or undo the change.");
  }

  /** Under the Local policy, members without a pod are down by design. */
  static Condition health(Claim claim, Service service, String address) {
    var statuses =
        claim.otherUsers().isEmpty()
            ? List.of(claim.loadBalancer().operatingStatus())
            : claim.listeners().stream().map(Listener::operatingStatus).toList();
    var subject = "Load balancer %s at %s".formatted(claim.id(), address);
    if (statuses.contains("ERROR")) {
      return new Condition("False", "Degraded", subject + " has a pool with no healthy member.");
    }
    return statuses.contains("DEGRADED") && !service.spec().localTraffic()
        ? new Condition("True", "Degraded", subject + " has members that fail their health checks.")
        : new Condition("True", "Ready", subject + " matches the Service.");
  }

  private static String describe(List<Step> steps) {
    return steps.stream().limit(STEPS_SHOWN).map(Step::describe).collect(joining("; "))
        + (steps.size() > STEPS_SHOWN ? "; and %d more".formatted(steps.size() - STEPS_SHOWN) : "");
  }
}
