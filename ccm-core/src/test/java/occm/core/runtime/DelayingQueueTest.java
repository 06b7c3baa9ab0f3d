package occm.core.runtime;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import org.junit.jupiter.api.Test;

class DelayingQueueTest {
  private final DelayingQueue<String> keys =
      new DelayingQueue<>(new Backoff(ofSeconds(1), ofSeconds(4)));

  private Optional<String> take(long second) {
    return keys.take(ofSeconds(second)).map(DelayingQueue.Entry::key);
  }

  @Test
  void aKeyWaitsOnceForItsEarliestTime() {
    keys.add("a", ofSeconds(9));
    keys.add("a", ofSeconds(5));
    keys.add("a", ofSeconds(7));

    assertThat(take(4)).isEmpty();
    assertThat(take(5)).contains("a");
    keys.finish("a", new Next.Done(), ofSeconds(5));
    assertThat(keys.nextDue()).isEmpty();
  }

  @Test
  void keysDueTogetherComeInTheOrderQueued() {
    List.of("c", "a", "b").forEach(key -> keys.add(key, ZERO));
    keys.add("later", ofSeconds(1));

    assertThat(keys.depth(ZERO)).isEqualTo(3);
    assertThat(Stream.of(take(0), take(0), take(0), take(0)).flatMap(Optional::stream))
        .containsExactly("c", "a", "b");
  }

  @Test
  void aKeyQueuedDuringItsReconcileRunsAgainOnlyAfterIt() {
    keys.add("a", ZERO);
    take(0);
    keys.add("a", ofSeconds(1));

    assertThat(take(2)).isEmpty();
    keys.finish("a", new Next.After(ofSeconds(60)), ofSeconds(2));
    assertThat(take(2)).contains("a");
  }

  @Test
  void theBackOffGrowsWithRetriesSurvivesAWaitAndEndsWithSuccess() {
    var retry = new Next.Retry();
    var delays = new ArrayList<Long>();
    for (var next :
        List.of(retry, retry, new Next.After(ofSeconds(9)), retry, retry, new Next.Done(), retry)) {
      keys.add("a", ZERO);
      take(0);
      keys.finish("a", next, ZERO);
      keys.nextDue().ifPresent(due -> delays.add(due.toSeconds()));
    }

    assertThat(delays).containsExactly(1L, 2L, 9L, 4L, 4L, 1L);
  }
}
