package occm.app.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryNeedTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a usual cluster under a limit of 64Mi | 100 | 2000 | 14 | 32 | 0
      a large one under 80Mi | 1000 | 200000 | 0 | 40 | 160
      a large one under the limit that was advised | 1000 | 200000 | 50 | 80 | 0
      a heap that fills for another reason | 3 | 3 | 31 | 40 | 128
      """)
  void aLimitIsAdvisedOnlyIfTheHeapIsTooSmall(
      String name, long nodes, long members, long liveMebibytes, long heapMebibytes, long limit) {
    assertThat(
            new MemoryNeed(nodes, members, liveMebibytes << 20)
                .limitInsteadOf(heapMebibytes << 20)
                .orElse(0))
        .isEqualTo(limit);
  }
}
