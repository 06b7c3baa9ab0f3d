package occm.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
  @ParameterizedTest
  @CsvSource({
    "0, PT0S",
    "-0, PT0S",
    "5s, PT5S",
    "+5s, PT5S",
    "-1m30s, PT-90S",
    "1.5h, PT90M",
    ".5s, PT0.5S",
    "5.s, PT5S",
    "30s1m, PT90S",
    "2us3µs4μs, PT0.000009S",
    "1ms1ns, PT0.001000001S",
    "0.9ns, PT0S"
  })
  void readsWhatGoReads(String text, Duration expected) {
    assertThat(GoDuration.parse(text)).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        "5",
        "00",
        "s",
        ".s",
        "1d",
        "1S",
        "1 s",
        "1s ",
        "1m30",
        "1..5s",
        "1e3s",
        "--1s",
        "2562048h",
        "٥s"
      })
  void refusesWhatGoRefuses(String text) {
    assertThat(GoDuration.parse(text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"PT0S, 0s", "PT2M, 2m", "PT90S, 1m30s", "PT0.25S, 0.25s", "PT1H10S, 1h10s"})
  void writesTheShortForm(Duration duration, String expected) {
    assertThat(GoDuration.format(duration)).isEqualTo(expected);
  }

  @Property(seed = "1", tries = 300)
  void readsWhatItWrites(@ForAll long nanos) {
    assertThat(GoDuration.parse(GoDuration.format(Duration.ofNanos(nanos))))
        .contains(Duration.ofNanos(nanos));
  }

  @Property(seed = "1", tries = 1000)
  void whateverIsAcceptedEndsInAUnitOrIsZero(
      @ForAll @Chars({'0', '9', '.', '-', '+', 'h', 'm', 's', 'n'}) String text) {
    GoDuration.parse(text).ifPresent(_ -> assertThat(text).matches(".*[hms]|[+-]?0"));
  }
}
