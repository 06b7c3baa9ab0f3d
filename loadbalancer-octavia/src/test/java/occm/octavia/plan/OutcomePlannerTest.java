package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.model.Outcome;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OutcomePlannerTest {
  static Stream<Arguments> rows() {
    return Stream.of(
        row("a match is settled", _ -> {}, "settled HEALTHY"),
        row(
            "failing members degrade it",
            g -> g.lb.root.set("operatingStatus", "DEGRADED"),
            "settled SOME_MEMBERS_DOWN"),
        row(
            "except under Local",
            g -> {
              g.configure("create-monitor-for-local=false").service.local(true);
              g.lb.root.set("operatingStatus", "DEGRADED");
            },
            "settled HEALTHY"),
        row(
            "a pool with no healthy member is down",
            g -> g.lb.root.set("operatingStatus", "ERROR"),
            "settled POOL_DOWN"),
        row(
            "another Service's pool does not count",
            g -> g.withGuest().lb.root.set("operatingStatus", "ERROR"),
            "settled HEALTHY"),
        row("a pending load balancer has no outcome yet", g -> g.status("PENDING_UPDATE")),
        row("an error fails", g -> g.annotate("class", "typo"), "failed [InvalidSetting]"),
        row(
            "a held step leaves a serving Service its address",
            g -> g.mode(Mode.PAUSED).annotate("connection-limit", "5"),
            "held Paused"),
        row("and fails one that has none", g -> g.mode(Mode.PAUSED).asNew(), "failed [Paused]"),
        row(
            "and keeps the finalizer on a deleted one",
            g -> g.mode(Mode.PAUSED).deleting(),
            "failed [Paused]"),
        row("with nothing left, it is deleted", g -> g.asNew().deleting(), "deleted"));
  }

  @ParameterizedTest
  @MethodSource
  void rows(Given given, List<String> expected) {
    var plan = given.plan();
    var outcome = OutcomePlanner.of(plan, DriftPolicy.AT_START.judge(plan).held(), false);

    assertThat(outcome.map(OutcomePlannerTest::text).stream()).isEqualTo(expected);
  }

  private static String text(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Settled settled -> "settled " + settled.health();
      case Outcome.Held held -> "held " + held.why().reason();
      case Outcome.Progressing progressing -> progressing.activity();
      case Outcome.Failed(var problems) ->
          "failed " + problems.stream().map(problem -> problem.reason().toString()).toList();
      case Outcome.Deleted _ -> "deleted";
    };
  }
}
