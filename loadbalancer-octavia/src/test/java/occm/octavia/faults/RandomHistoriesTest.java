package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RandomHistoriesTest {
  private static final long FIRST_SEED = Long.getLong("faults.seed", 0);
  private static final int HISTORIES = Integer.getInteger("faults.histories", 30);

  @Test
  void everyHistoryIsSafeThroughoutAndConverges() {
    long writes = 0;
    int blocked = 0;
    var reasons = new TreeMap<String, Integer>();
    var unfixed = new ArrayList<Map<String, String>>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
      var run = Shrinker.requirePass(Histories.of(seed));
      writes += run.env.checker.cloudWrites;
      blocked += run.blocked.isEmpty() ? 0 : 1;
      run.blocked.values().forEach(reason -> reasons.merge(reason, 1, Integer::sum));
      if (!run.blockedAfterFixes.isEmpty()) {
        unfixed.add(run.blockedAfterFixes);
      }
    }
    System.out.printf(
        "%d histories, %d cloud writes checked; %d needed a fix, for %s; %d stayed blocked%n",
        HISTORIES, writes, blocked, reasons, unfixed.size());
    assertThat(unfixed)
        .as("histories that do not end with every Service Ready")
        .hasSizeLessThanOrEqualTo(HISTORIES / 10 + 1)
        .allSatisfy(left -> assertThat(left.values()).containsOnly("LoadBalancerNotOurs"));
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
