package occm.core.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {
  private final Backoff backoff = new Backoff(Duration.ofMillis(400), Duration.ofSeconds(2));

  @ParameterizedTest
  @CsvSource({"1, 400", "2, 800", "3, 1600", "4, 2000", "1000, 2000"})
  void theDelayDoublesUpToTheLongestAndJitterTakesOffAtMostHalf(int failures, long millis) {
    var random = new Random(1);
    var jittered = Stream.generate(() -> backoff.jitteredAfter(failures, random).toMillis());

    assertThat(backoff.after(failures)).hasMillis(millis);
    assertThat(jittered.limit(100).distinct())
        .hasSizeGreaterThan(50)
        .allMatch(delay -> delay >= millis / 2 && delay < millis);
  }
}
