package occm.octavia.reconcile.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.model.Outcome;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.Step;
import occm.octavia.plan.Plan;

/** The metrics of the load balancers. */
public final class ReconcileMetrics {
  private static final Duration[] BUCKETS =
      Stream.of(
              IntStream.of(10, 50, 100, 500, 1_000),
              IntStream.rangeClosed(1, 12).map(step -> step * 2_500),
              IntStream.of(50_000, 75_000, 100_000, 1_000_000))
          .flatMap(millis -> millis.mapToObj(Duration::ofMillis))
          .toArray(Duration[]::new);

  private final MeterRegistry meters;
  private final Timekeeper time;
  private final HealthMetrics health;

  public ReconcileMetrics(MeterRegistry meters, Timekeeper time) {
    this.meters = meters;
    this.time = time;
    this.health = new HealthMetrics(meters);
  }

  /** Under upstream's names and buckets. */
  public Outcome timed(String operation, Supplier<Outcome> reconcile) {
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

  public void repaired(List<Step> steps) {
    for (var step : steps) {
      meters
          .counter("occm_drift_repairs", "resource", step.action().summary().resource())
          .increment();
    }
  }

  public void sending(Step step) {
    var summary = step.action().summary();
    if (summary.impact() != Action.Impact.NONE) {
      meters.counter("occm_disruptive_steps", "resource", summary.resource()).increment();
    }
  }

  public void observe(Plan plan) {
    health.observe(plan);
  }
}
