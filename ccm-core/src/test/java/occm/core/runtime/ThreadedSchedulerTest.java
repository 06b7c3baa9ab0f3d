package occm.core.runtime;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadedSchedulerTest {
  private static final Backoff QUICK = new Backoff(ofMillis(1), ofMillis(1));

  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final ThreadedScheduler scheduler = new ThreadedScheduler(Timekeeper.system(), registry);
  private final List<String> begun = new CopyOnWriteArrayList<>();
  private final Semaphore gate = new Semaphore(0);

  @AfterEach
  void stop() throws InterruptedException {
    gate.release(100);
    scheduler.stop(ofMinutes(1), ofMinutes(1));
  }

  private Next waitAtGate(String key) {
    begun.add(key);
    gate.acquireUninterruptibly();
    return new Next.Done();
  }

  private void awaitBegun(int count) {
    await().pollInterval(ofMillis(5)).atMost(ofMinutes(1)).until(() -> begun.size() >= count);
  }

  @Test
  void keysBeyondTheWorkersWaitAndShowAsDepth() {
    var queue = scheduler.queue("service", 2, QUICK, this::waitAtGate);
    List.of("a", "b", "c", "c").forEach(queue::add);
    scheduler.start();

    awaitBegun(2);
    assertThat(registry.get("workqueue_depth").tag("name", "service").gauge().value()).isEqualTo(1);
    assertThat(scheduler.busyFor(Duration.ZERO)).containsExactly("service");
    gate.release();
    awaitBegun(3);
    assertThat(begun).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void aPassThatThrowsRunsAgain() {
    scheduler.every(
        "route",
        ofMillis(1),
        () -> {
          begun.add("pass");
          throw new ProblemException(Reason.OPEN_STACK_UNREACHABLE, "Neutron is down.", "");
        });
    scheduler.start();

    awaitBegun(3);
    assertThat(registry.get("workqueue_retries").counter().count()).isGreaterThanOrEqualTo(2);
  }

  @Test
  void stoppingInterruptsWorkThatOutlastsTheGrace() throws InterruptedException {
    scheduler.every(
        "slow",
        ofMillis(1),
        Interruptible.of(
            () -> {
              begun.add("pass");
              gate.acquire();
            }));
    scheduler.start();
    awaitBegun(1);

    assertThat(scheduler.stop(ofMillis(1), ofMinutes(1))).isTrue();
    assertThat(begun).hasSize(1);
  }

  @Test
  void stoppingReportsWorkThatStillRuns() throws InterruptedException {
    scheduler.queue("service", 1, QUICK, this::waitAtGate).add("a");
    scheduler.start();
    awaitBegun(1);

    assertThat(scheduler.stop(ofMillis(1), ofMillis(1))).isFalse();
  }
}
