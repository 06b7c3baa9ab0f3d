package occm.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.e2e.cloud.CloudProxy.Relayed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private static final Workload USUAL = new Workload(100, 20, Duration.ZERO, Duration.ZERO);

  private static Result initialisingWith(Figure calls) {
    var one = Figure.exactly(1);
    return new Result(
        MeasuredController.ours(Path.of("unused")),
        Map.of(Phase.INITIALISE, new Result.Measure(one, calls, one, Optional.empty())),
        one,
        one);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      5; false; 100; false; 5 | 100 | 20.0 | 20: met
      5; false; 99; false; 5 | 99 | 19.8 | 20: **missed**
      5; false; 2000; true; 5 | more than 2,000 | more than 400 | 20: met
      5; false; 50; true; 5 | more than 50 | more than 10.0 | 20: not shown
      5; true; 2000; false; more than 5 | 2,000 |  |
      """)
  void aRowClaimsNoMoreThanWasMeasured(
      int ours, boolean oursCutOff, int peer, boolean peerCutOff, String cells) {
    var comparison =
        new Comparison(
            USUAL,
            List.of(
                initialisingWith(new Figure(ours, oursCutOff)),
                initialisingWith(new Figure(peer, peerCutOff))));

    assertThat(Table.of(comparison))
        .contains("| Calls: initialise Nodes | " + cells + " ")
        .contains("| Calls: idle | not reached | not reached |  |  |");
  }

  @ParameterizedTest
  @CsvSource({"20, PT30.15S", "21, PT1M0.2S", "200, PT5M0.6S"})
  void theLeastTimeCountsWavesOfTwentyBoots(int services, Duration least) {
    assertThat(new Workload(1, services, Duration.ZERO, Duration.ZERO).leastTimeToCreate())
        .isEqualTo(least);
  }

  @Test
  void aPoolHasTheMembersOfItsLastGrantedUpdate() {
    var traffic = new CallCounts();
    var both = "{\"members\":[{\"address\":\"10.0.0.3\"},{\"address\":\"10.0.0.2\"}]}";

    traffic.add(new Relayed("POST", "/v3/auth/tokens", "", "", 201));
    traffic.add(new Relayed("PUT", "/lbaas/pools/granted/members", "", both, 202));
    traffic.add(new Relayed("PUT", "/lbaas/pools/refused/members", "", both, 409));

    assertThat(traffic.poolsWithExactly(List.of("10.0.0.2", "10.0.0.3"))).isEqualTo(1);
    assertThat(traffic.poolsWithExactly(List.of("10.0.0.2"))).isZero();
    assertThat(List.of(traffic.calls(), traffic.writes())).containsExactly(3L, 2L);
  }
}
