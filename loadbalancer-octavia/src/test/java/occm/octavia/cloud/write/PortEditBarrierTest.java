package occm.octavia.cloud.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import occm.octavia.cloud.Threads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PortEditBarrierTest {
  private static final Duration FOR_EVER = Duration.ofHours(1);
  private final PortEditBarrier barrier = new PortEditBarrier();

  /** The first of three reconciles waits. */
  private Thread firstOfThree() {
    IntStream.range(0, 3).forEach(_ -> barrier.enter());
    return edit();
  }

  private Thread edit() {
    return Threads.startUntilWaiting(() -> barrier.awaitOthers(FOR_EVER));
  }

  @Test
  void editsWaitUntilEveryReconcileHasOne() throws InterruptedException {
    var waiting = List.of(firstOfThree(), edit());
    assertThat(waiting).allMatch(Thread::isAlive);

    barrier.awaitOthers(FOR_EVER);

    for (var thread : waiting) {
      thread.join();
    }
  }

  @Test
  void aReconcileThatEndsIsNotWaitedFor() throws InterruptedException {
    var first = firstOfThree();
    barrier.leave();
    assertThat(first.isAlive()).isTrue();

    barrier.leave();

    first.join();
  }

  @Test
  void whenOnesPatienceEndsAllGoOnAndTheNextWaitsAgain() throws InterruptedException {
    var first = firstOfThree();

    barrier.awaitOthers(Duration.ZERO);

    first.join();
    assertThat(edit().isAlive()).isTrue();
    barrier.awaitOthers(Duration.ZERO);
  }
}
