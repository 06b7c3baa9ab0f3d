package occm.e2e.benchmark;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Replaces a Node and a Service over and over, and prints the heap, threads and sockets to show
 * leaks.
 */
final class Churn {
  private static final Duration STEP = Duration.ofSeconds(15);
  private static final int SAMPLES = 12;

  private Churn() {}

  static void run(MeasuredController ours, Workload workload, Cloud cloud, Duration length) {
    try (var environment = new Environment(cloud);
        var controller = environment.start(ours)) {
      environment.boot(workload.nodes()).forEach(environment::register);
      IntStream.range(0, workload.services()).forEach(index -> environment.addService(index, 1));
      var facts = new ProcessStats(controller.process().pid());
      System.out.println(
          "| Minute | Services served | Live heap, MiB | Peak resident MiB | Threads | Sockets |\n|--:|--:|--:|--:|--:|--:|");
      var start = Instant.now();
      int replaced = 0;
      for (int sample = 1; sample <= SAMPLES; sample++) {
        while (Instant.now().isBefore(start.plus(length.multipliedBy(sample).dividedBy(SAMPLES)))) {
          Run.pause(STEP);
          environment.boot(1).forEach(environment::replaceOldestNode);
          environment.addService(workload.services() + replaced, 1);
          environment.removeService(replaced++);
          environment.traffic();
        }
        System.out.printf(
            Locale.ROOT,
            "| %d | %d | %.1f | %d | %d | %d |%n",
            Duration.between(start, Instant.now()).toMinutes(),
            environment.servicesWithAddress(),
            facts.liveHeapBytes() / 1024.0 / 1024,
            facts.peakKibibytes() / 1024,
            facts.threads(),
            facts.sockets());
      }
    }
  }
}
