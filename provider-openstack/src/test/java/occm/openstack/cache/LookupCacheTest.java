package occm.openstack.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;

class LookupCacheTest {
  private final ManualTime time = new ManualTime();
  private final LookupCache<String, Integer> cache =
      new LookupCache<>(time, Duration.ofSeconds(10));

  @Test
  void aValueIsReadAgainOnlyOnceItHasExpired() {
    assertThat(cache.get("a", () -> Optional.of(1))).contains(1);
    time.advance(Duration.ofSeconds(9));
    assertThat(cache.get("a", () -> Optional.of(2))).contains(1);
    time.advance(Duration.ofSeconds(1));
    assertThat(cache.peek("a")).isEmpty();
    assertThat(cache.get("a", () -> Optional.of(3))).contains(3);
  }

  @Test
  void anAbsenceIsNotKept() {
    assertThat(cache.get("a", Optional::empty)).isEmpty();
    assertThat(cache.get("a", () -> Optional.of(1))).contains(1);
  }

  @Test
  void aSweepLeavesWhatHasNotExpired() {
    cache.put("old", 1);
    time.advance(Duration.ofSeconds(6));
    cache.put("recent", 2);
    time.advance(Duration.ofSeconds(6));
    cache.put("new", 3);
    assertThat(Stream.of("old", "recent", "new").flatMap(key -> cache.peek(key).stream()))
        .containsExactly(2, 3);
  }
}
