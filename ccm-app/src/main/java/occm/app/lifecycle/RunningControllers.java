package occm.app.lifecycle;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import occm.app.serve.Health;
import occm.app.wiring.Controller;
import occm.app.wiring.Controllers;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The controllers that have been started, each on a scheduler of its own. */
final class RunningControllers {
  private static final Logger LOG = LoggerFactory.getLogger(RunningControllers.class);
  // Long enough for the request in flight, and short enough for a handover within three seconds.
  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Health health;
  private final Timekeeper time;
  private final MeterRegistry registry;
  private final StuckDetector detector;
  private final List<ThreadedScheduler> schedulers = new CopyOnWriteArrayList<>();

  RunningControllers(Health health, Timekeeper time, MeterRegistry registry) {
    this.health = health;
    this.time = time;
    this.registry = registry;
    this.detector = new StuckDetector(registry, time);
  }

  void start(Controllers wiring, Collection<Controller> controllers) {
    for (var controller : controllers) {
      var scheduler = new ThreadedScheduler(time, registry);
      if (!wiring.start(controller, scheduler)) {
        LOG.info("The {} controller has nothing to do with this configuration", controller.alias());
        continue;
      }
      schedulers.add(scheduler);
      health.requireForLiveness(controller.fullName(), () -> !detector.isStuck(scheduler));
      Gauge.builder("running_managed_controllers", () -> 1)
          .description("The controllers that this process runs.")
          .tags("manager", "cloud-controller-manager", "name", controller.alias())
          .register(registry);
      LOG.info("Started the {} controller", controller.alias());
      scheduler.start();
    }
  }

  /** Whether all work has ended. */
  boolean stop() throws InterruptedException {
    var stops =
        schedulers.stream()
            .<Callable<Boolean>>map(scheduler -> () -> scheduler.stop(GRACE, PATIENCE));
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      return threads.invokeAll(stops.toList()).stream().allMatch(Future::resultNow);
    }
  }
}
