package occm.app.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;

class HeapKeeperTest {
  private long usedMebibytes = 10;
  private long liveMebibytes = 10;
  private Duration collecting = Duration.ZERO;
  private final List<Long> collectedAt = new ArrayList<>();
  private final ManualTime time = new ManualTime();
  private final HeapKeeper keeper =
      new HeapKeeper(
          () -> usedMebibytes << 20,
          () -> {
            collectedAt.add(usedMebibytes);
            usedMebibytes = liveMebibytes;
            time.advance(collecting);
          },
          _ -> {},
          time);

  private void promote(int mebibytes) {
    for (int i = 0; i < mebibytes; i++) {
      usedMebibytes++;
      keeper.collectIfDue();
    }
  }

  @Test
  void aFullCollectionRunsOnceTheHeapGrowsPastTheSlack() {
    promote(12);

    assertThat(collectedAt).containsExactly(15L, 15L);
  }

  @Test
  void aSpikeThatWasLiveAtOneCollectionIsFreedAMinuteLater() {
    usedMebibytes = 700;
    liveMebibytes = 700;
    keeper.collectIfDue();
    liveMebibytes = 10;

    time.advance(Duration.ofSeconds(59));
    keeper.collectIfDue();
    assertThat(usedMebibytes).isEqualTo(700);

    time.advance(Duration.ofSeconds(1));
    keeper.collectIfDue();
    keeper.collectIfDue();
    assertThat(usedMebibytes).isEqualTo(10);
    assertThat(collectedAt).hasSize(2);
  }

  @Test
  void aLargeHeapGetsMoreSlackInsteadOfMoreCollections() {
    usedMebibytes = 200;
    liveMebibytes = 200;

    promote(60);

    assertThat(collectedAt).containsExactly(201L, 251L);
  }

  @Test
  void aQuietHeapIsCollectedEverMoreSeldom() {
    for (int minute = 0; minute < 123; minute++) {
      time.advance(Duration.ofMinutes(1));
      keeper.collectIfDue();
    }

    assertThat(collectedAt).as("after 1, 3, 7, 15, 31, 63 and 123 minutes").hasSize(7);
  }

  @Test
  void slowCollectionsInCloseSuccessionAllowMoreGrowth() {
    usedMebibytes = 100;
    liveMebibytes = 100;
    collecting = Duration.ofMillis(100);
    promote(77);
    time.advance(Duration.ofSeconds(2));
    promote(26);
    assertThat(collectedAt).containsExactly(101L, 176L, 126L);
  }
}
