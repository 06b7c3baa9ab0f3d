package occm.core.runtime;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The {@code workqueue_*} series of Kubernetes' controllers, for one queue. */
record QueueMetrics(Counter adds, Counter retries, Timer waits, Timer work) {
  static QueueMetrics register(
      String name,
      Supplier<Number> depth,
      Supplier<List<Duration>> running,
      MeterRegistry registry) {
    Gauge.builder("workqueue_depth", depth)
        .description("Keys that are due and wait for a worker.")
        .tag("name", name)
        .register(registry);
    Gauge.builder("workqueue_unfinished_work_seconds", () -> seconds(running).sum())
        .description("Time spent so far on the reconciles under way.")
        .tag("name", name)
        .register(registry);
    Gauge.builder(
            "workqueue_longest_running_processor_seconds", () -> seconds(running).max().orElse(0))
        .description("Age of the oldest reconcile under way.")
        .tag("name", name)
        .register(registry);
    return new QueueMetrics(
        Counter.builder("workqueue_adds")
            .description("Keys queued.")
            .tag("name", name)
            .register(registry),
        Counter.builder("workqueue_retries")
            .description("Reconciles that failed and were queued again.")
            .tag("name", name)
            .register(registry),
        timer(
            "workqueue_queue_duration",
            "Time from a key being due to its reconcile.",
            name,
            registry),
        timer("workqueue_work_duration", "Time that a reconcile takes.", name, registry));
  }

  private static java.util.stream.DoubleStream seconds(Supplier<List<Duration>> running) {
    return running.get().stream().mapToDouble(age -> age.toMillis() / 1000.0);
  }

  private static Timer timer(String metric, String help, String name, MeterRegistry registry) {
    var tenNanosToTenSeconds =
        Stream.iterate(Duration.ofNanos(10), bound -> bound.multipliedBy(10)).limit(10);
    return Timer.builder(metric)
        .description(help)
        .tag("name", name)
        .serviceLevelObjectives(tenNanosToTenSeconds.toArray(Duration[]::new))
        .register(registry);
  }
}
