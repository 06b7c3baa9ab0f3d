package occm.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.e2e.cloud.CloudProxy.Relayed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private static Workload size(int nodes, int services) {
    return new Workload(nodes, services, 1, Duration.ZERO, Duration.ZERO);
  }

  private static Result measuring(Phase phase, Figure calls) {
    var two = Figure.exactly(2);
    return new Result(
        MeasuredController.ours(Path.of("unused")),
        Map.of(phase, new Result.Measure(two, two, calls, two, Optional.empty())),
        calls,
        two,
        Optional.empty());
  }

  private static String onARealCloud(Result... results) {
    return Table.of(
        new Comparison(
            size(20, 10), List.of(results[0]), List.of(results).subList(1, results.length)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      20; false; 100; false; 20 | 100 | 5.00
      20; false; 99; false; 20 | 99 | 4.95
      5; false; 2000; true; 5 | more than 2,000 | more than 400
      25; false; 50; true; 25 | more than 50 | more than 2.00
      5; true; 2000; false; more than 5 | 2,000 |
      """)
  void aRowClaimsNoMoreThanWasMeasured(
      int ours, boolean oursCutOff, int peer, boolean peerCutOff, String cells) {
    assertThat(
            onARealCloud(
                measuring(Phase.CREATE, new Figure(ours, oursCutOff)),
                measuring(Phase.CREATE, new Figure(peer, peerCutOff))))
        .contains("| Calls: create Services | " + cells + " ")
        .doesNotContain("idle");
  }

  @Test
  void severalRunsGiveMediansOfThePhasesThatEachRanAndTheHighestMemory() {
    var median =
        Result.medianOf(
            List.of(
                measuring(Phase.ADD, Figure.exactly(90)),
                measuring(Phase.ADD, Figure.exactly(10)),
                measuring(Phase.DELETE, Figure.exactly(7)),
                measuring(Phase.ADD, Figure.exactly(30))));

    assertThat(onARealCloud(median))
        .contains(
            "| Calls: add one Node | 30 |",
            "| Calls per write: add one Node | 15.0 |",
            "| Calls: delete Services | 7 |",
            "| Peak resident MiB | 90 |");
  }

  @Test
  void aMedianAboveARunThatWasCutOffIsALowerBound() {
    assertThat(Figure.median(Stream.of(new Figure(1, true), Figure.exactly(2), Figure.exactly(9))))
        .contains(new Figure(2, true));
    assertThat(Figure.median(Stream.of(Figure.exactly(1), Figure.exactly(2), new Figure(9, true))))
        .contains(Figure.exactly(2));
  }

  @ParameterizedTest
  @CsvSource({"100, 20, PT1.05S", "1000, 200, PT11.7S", "1000, 30, PT3.35S"})
  void theLeastTimeToDeleteIsSetByTheSlowestCap(int nodes, int services, Duration least) {
    assertThat(size(nodes, services).leastTimeToDelete()).isEqualTo(least);
  }

  @ParameterizedTest
  @CsvSource({"20, PT30.15S", "21, PT1M0.2S", "200, PT5M0.6S"})
  void theLeastTimeCountsWavesOfTwentyBoots(int services, Duration least) {
    assertThat(size(1, services).leastTimeToCreate()).isEqualTo(least);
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

  @Test
  void eachOfOurBuildsIsComparedWithTheTunedPeer() {
    var ours =
        Stream.of(50, 20).map(calls -> measuring(Phase.CREATE, Figure.exactly(calls))).toList();
    var both =
        new Comparison(size(20, 10), ours, List.of(measuring(Phase.CREATE, Figure.exactly(100))));

    assertThat(Table.of(both)).contains("| Calls: create Services | 50 | 20 | 100 | 2.00 | 5.00 |");
  }
}
