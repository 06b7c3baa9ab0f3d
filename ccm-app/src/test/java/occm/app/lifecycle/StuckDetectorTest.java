package occm.app.lifecycle;

import static occm.app.lifecycle.StuckDetector.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Interruptible;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StuckDetectorTest {
  private final ManualTime time = new ManualTime();
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final ThreadedScheduler scheduler = new ThreadedScheduler(time, registry);
  private final StuckDetector detector = new StuckDetector(registry, time);

  @BeforeEach
  void hangAPass() throws InterruptedException {
    var begun = new CountDownLatch(1);
    scheduler.every(
        "route",
        LIMIT,
        Interruptible.of(
            () -> {
              begun.countDown();
              Thread.sleep(Duration.ofHours(1));
            }));
    scheduler.start();
    begun.await();
  }

  @AfterEach
  void stop() throws InterruptedException {
    scheduler.stop(Duration.ZERO, Duration.ofMinutes(1));
  }

  @Test
  void workThatNeverEndsIsStuckAtTheLimit() {
    time.advance(LIMIT.minusSeconds(1));
    assertThat(detector.isStuck(scheduler)).isFalse();

    time.advance(Duration.ofSeconds(1));
    assertThat(detector.isStuck(scheduler)).isTrue();
  }

  @Test
  void workIsNotStuckWhileOpenStackIsFailing() {
    time.advance(LIMIT);
    registry.counter("openstack.api.request.errors", "request", "router_get").increment();
    assertThat(detector.isStuck(scheduler)).isFalse();

    time.advance(LIMIT);
    assertThat(detector.isStuck(scheduler)).isTrue();
  }
}
