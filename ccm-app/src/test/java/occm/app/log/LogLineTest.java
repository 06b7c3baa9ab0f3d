package occm.app.log;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

class LogLineTest {
  private static LogLine line(String message, String key) {
    return new LogLine(
        Instant.parse("2026-03-04T05:06:07.000089Z"),
        Level.WARN,
        "A.java:7",
        message,
        Map.of("key", key));
  }

  private static String errorOf(Throwable thrown) {
    var logger = ((LoggerContext) LoggerFactory.getILoggerFactory()).getLogger("test");
    return LogLine.of(new LoggingEvent("", logger, Level.WARN, "Failed", thrown, null))
        .fields()
        .get("err");
  }

  @Test
  void textIsKlogs() {
    assertThat(line("No\nquota \u001b[2J", "a\"b").asText(42))
        .isEqualTo(
            "W0304 05:06:07.000089      42 A.java:7] No\\nquota \\u001b[2J key=\"a\\\"b\"\n");
  }

  @Property(seed = "5", tries = 200)
  void anyTextStaysOnOneLineAndSurvivesJson(@ForAll String text) {
    var line = line(text, text);

    assertThat(List.of(line.asText(1), line.asJson()))
        .allSatisfy(out -> assertThat(out).matches("[^\\p{Cc}\\p{Zl}\\p{Zp}]*\n"));
    assertThat(JsonMapper.shared().readTree(line.asJson()).get("msg").asString()).isEqualTo(text);
  }

  @Test
  void onlyABugHasAStackTrace() {
    assertThat(errorOf(new ProblemException(Reason.QUOTA_EXCEEDED, "No quota.", "Raise it.")))
        .isEqualTo("No quota. Raise it.");
    assertThat(errorOf(new IllegalStateException("oops")))
        .contains("oops", "at occm.app.log.LogLineTest");
  }

  @Test
  void aLongValueLosesItsMiddle() {
    var text = "It is " + "x ".repeat(125_000) + "Remove it.";
    var line = line(text, text);

    assertThat(List.of(line.asText(1), line.asJson()))
        .allSatisfy(
            out ->
                assertThat(out)
                    .hasSizeLessThan(16_300)
                    .contains("It is", "more characters", "Remove it."));
  }
}
