package occm.e2e.benchmark.connections;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import occm.e2e.lab.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.MissingNode;

class LossesTest {
  private static Reply reply(long millis, String error) {
    return new Reply(Instant.EPOCH, Duration.ofMillis(millis), MissingNode.getInstance(), error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      999; ''; 0 of 2
      1000; ''; 0 of 2, 1 slow
      4000; ''; 0 of 2, 1 slow
      5003; ''; 1 of 2 (1 late)
      2; refused; 1 of 2
      2000; reset; 1 of 2
      20000; timed out; 1 of 2
      """)
  void aRetryHidesNoLoss(long millis, String error, String cell) {
    assertThat(new Losses(List.of(reply(3, ""), reply(millis, error)), "").cell()).isEqualTo(cell);
  }

  @Test
  void aChangeThatWasNeverMadeDoesNotPassForOneWithoutLoss() {
    assertThat(new Losses(List.of(reply(3, "")), "not applied in 60 s").cell())
        .isEqualTo("0 of 1; not applied in 60 s");
  }

  @Test
  void rowsThatRunAtOnceCallDifferentServices() {
    assertThat(Stream.of(Change.values()).map(change -> List.of(change.stage, change.target)))
        .doesNotHaveDuplicates();
  }
}
