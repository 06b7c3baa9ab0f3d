package occm.app.lifecycle;

import static occm.app.lifecycle.StuckDetector.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import occm.core.kube.CachedCluster;
import occm.core.kube.CachedKind;
import occm.core.kube.KubeConnection;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Interruptible;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({
    "occm.openstack.unserved.requests, '', false",
    "rest_client_requests, <error>, false",
    "rest_client_requests, 503, false",
    "rest_client_requests, 429, false",
    "rest_client_requests, 409, true",
    "openstack.api.request.errors, '', true"
  })
  void onlyAnOutageExcusesLongWork(String counter, String code, boolean stuck) {
    time.advance(LIMIT);
    registry.counter(counter, "code", code).increment();
    assertThat(detector.isStuck(scheduler)).isEqualTo(stuck);

    time.advance(LIMIT);
    assertThat(detector.isStuck(scheduler)).isTrue();
  }

  @Test
  void aCacheThatTakesNoStepIsStuckAtItsLimit() {
    var config = KubeConfigs.resolve("", "http://127.0.0.1:1", Map.of(), time);
    var client =
        new KubeConnection(config, "test", new KubeConnection.Rate(-1, 1), time, registry).client();
    var cluster = new CachedCluster(client, Set.of(CachedKind.SERVICES), time);

    time.advance(StuckDetector.CACHE_LIMIT.minusSeconds(1));
    assertThat(StuckDetector.isStuck(cluster)).isFalse();
    time.advance(Duration.ofSeconds(1));
    assertThat(StuckDetector.isStuck(cluster)).isTrue();
  }
}
