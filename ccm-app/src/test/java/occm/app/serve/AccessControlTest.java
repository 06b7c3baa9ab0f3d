package occm.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessControlTest {
  private final ManualTime time = new ManualTime();
  private boolean down;
  private boolean revoked;
  private final AccessReviewer reviewer =
      new AccessReviewer() {
        @Override
        public String clientAuthorities() {
          return "";
        }

        @Override
        public Optional<Caller> holderOf(String token) {
          return revoked || token.startsWith("bad")
              ? Optional.empty()
              : Optional.of(new Caller(token, "", List.of(token), Map.of()));
        }

        @Override
        public boolean allows(Caller caller, String verb, String path) {
          if (down) {
            throw new ProblemException(Reason.OPEN_STACK_UNREACHABLE, "No answer.", "");
          }
          return caller.name().equals("prometheus")
              && verb.equals("get")
              && path.equals("/metrics");
        }
      };
  private final AccessControl accessControl =
      new AccessControl(reviewer, List.of("/healthz", "/metrics/*"), time);

  private int status(String token, String path) {
    return accessControl
        .refusal(new AccessControl.Credentials(List.of(), token), "get", path)
        .map(Reply::status)
        .orElse(200);
  }

  @ParameterizedTest
  @CsvSource({
    "'', /healthz, 200, 200",
    "bad, /healthz, 200, 200",
    "'', /metrics/slis, 200, 200",
    "'', /metrics, 401, 401",
    "bad, /metrics, 401, 401",
    "someone, /metrics, 403, 500",
    "prometheus, /metrics, 200, 500",
    "prometheus, /configz, 403, 500",
    "system:masters, /configz, 200, 200"
  })
  void onlyOpenPathsAndAllowedCallersPass(
      String token, String path, int usually, int whenReviewsFail) {
    down = true;
    assertThat(status(token, path)).isEqualTo(whenReviewsFail);
    down = false;
    assertThat(status(token, path)).isEqualTo(usually);
  }

  @Test
  void aRevokedTokenStopsWorkingWithinTenSeconds() {
    status("prometheus", "/metrics");
    revoked = true;
    time.advance(Duration.ofSeconds(10));

    assertThat(status("prometheus", "/metrics")).isEqualTo(401);
  }

  @Test
  void aFloodOfTokensIsTurnedAwayWhileProbesAndKnownCallersPass() {
    status("prometheus", "/metrics");

    var flood = IntStream.range(0, 1000).map(i -> status("bad" + i, "/metrics"));

    assertThat(flood.filter(status -> status == 429).count()).isEqualTo(972);
    assertThat(List.of(status("", "/healthz"), status("prometheus", "/metrics"))).containsOnly(200);
  }
}
