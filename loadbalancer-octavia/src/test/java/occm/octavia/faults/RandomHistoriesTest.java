package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RandomHistoriesTest {
  private static final long FIRST_SEED = Long.getLong("faults.seed", 0);
  private static final int HISTORIES = Integer.getInteger("faults.histories", 30);

  @Test
  void everyHistoryIsSafeThroughoutAndConverges() {
    var writes = new AtomicLong();
    long blocked =
        LongStream.range(FIRST_SEED, FIRST_SEED + HISTORIES)
            .mapToObj(seed -> Shrinker.requirePass(Histories.of(seed)))
            .filter(
                run -> {
                  writes.addAndGet(run.env.checker.cloudWrites);
                  return run.reported > 0;
                })
            .count();
    System.out.printf(
        "%d histories, %s cloud writes checked, %d ended with a report%n",
        HISTORIES, writes, blocked);
    assertThat(blocked)
        .as("most histories must end with a full match")
        .isLessThanOrEqualTo(HISTORIES / 2 + 1);
  }

  @Test
  void aSeedPlaysOutTheSameWayEachTime() {
    var traces =
        Stream.generate(() -> Shrinker.requirePass(Histories.of(1)).env.checker.trace)
            .limit(2)
            .toList();
    assertThat(traces.getFirst()).hasSizeGreaterThan(20).isEqualTo(traces.getLast());
  }
}
