package occm.octavia.reconcile;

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
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.LoadBalancer;

/** The metrics of the load balancers. */
final class ReconcileMetrics {
  private static final Duration[] BUCKETS =
      Stream.of(
              IntStream.of(10, 50, 100, 500, 1_000),
              IntStream.rangeClosed(1, 12).map(step -> step * 2_500),
              IntStream.of(50_000, 75_000, 100_000, 1_000_000))
          .flatMap(millis -> millis.mapToObj(Duration::ofMillis))
          .toArray(Duration[]::new);

  private final MeterRegistry meters;
  private final Timekeeper time;
  private final Map<Owner, Meter> statusGauges = new ConcurrentHashMap<>();

  ReconcileMetrics(MeterRegistry meters, Timekeeper time) {
    this.meters = meters;
    this.time = time;
  }

  /** Under upstream's names and buckets. */
  Outcome timed(String operation, Supplier<Outcome> reconcile) {
    var start = time.elapsed();
    boolean failed = false;
    try {
      var outcome = reconcile.get();
      failed = outcome instanceof Outcome.Failed;
      return outcome;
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

  void repaired(List<Step> steps) {
    for (var step : steps) {
      meters
          .counter("occm_drift_repairs", "resource", step.action().summary().resource())
          .increment();
    }
  }

  void sending(Step step) {
    var summary = step.action().summary();
    if (summary.impact() != Action.Impact.NONE) {
      meters.counter("occm_disruptive_steps", "resource", summary.resource()).increment();
    }
  }

  void observe(Plan plan) {
    var owner = plan.request().owner();
    var loadBalancer =
        plan.target().map(Claim::loadBalancer).filter(_ -> !plan.request().deleting());
    var status = loadBalancer.map(LoadBalancer::operatingStatus);
    var shown = Optional.ofNullable(statusGauges.get(owner));
    if (shown.map(gauge -> gauge.getId().getTag("status")).equals(status)) {
      return;
    }
    shown.ifPresent(meters::remove);
    statusGauges.compute(owner, (_, _) -> status.map(value -> gauge(owner, value)).orElse(null));
  }

  private Meter gauge(Owner owner, String status) {
    return Gauge.builder("occm_load_balancer_operating_status", () -> 1)
        .description("Octavia's operating status of a Service's load balancer.")
        .tags("namespace", owner.namespace(), "service", owner.name(), "status", status)
        .register(meters);
  }
}
