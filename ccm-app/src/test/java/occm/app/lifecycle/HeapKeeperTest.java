package occm.app.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapKeeperTest {
  private long usedMebibytes = 10;
  private long liveMebibytes = 10;
  private final List<Long> collectedAt = new ArrayList<>();
  private final HeapKeeper keeper =
      new HeapKeeper(
          () -> usedMebibytes << 20,
          () -> {
            collectedAt.add(usedMebibytes);
            usedMebibytes = liveMebibytes;
          });

  private void promote(int mebibytes) {
    for (int i = 0; i < mebibytes; i++) {
      usedMebibytes++;
      keeper.afterYoungCollection();
    }
  }

  @Test
  void aFullCollectionRunsOnceTheHeapGrowsPastTheSlack() {
    promote(30);

    assertThat(collectedAt).containsExactly(23L, 23L);
  }

  @Test
  void aLargeHeapGetsMoreSlackInsteadOfMoreCollections() {
    usedMebibytes = 200;
    liveMebibytes = 200;

    promote(60);

    assertThat(collectedAt).containsExactly(201L, 251L);
  }
}
