package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row starts from a controller that saw the settled Service match. */
class DriftPolicyTest {
  private static Given drifted(Given g) {
    g.port80.listener.set("connectionLimit", 5);
    return g;
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "a change in the cloud is drift, and is repaired",
            DriftPolicyTest::drifted,
            "run drift"),
        row("report mode holds it back", g -> drifted(g).mode(Mode.REPORT), "held drift"),
        row(
            "an edit is applied in report mode",
            g -> g.mode(Mode.REPORT).annotate("connection-limit", "5"),
            "run edit"),
        row("so is a change of Nodes", g -> g.mode(Mode.REPORT).nodes.remove("b"), "run edit"),
        row(
            "which does not let other drift through",
            g -> drifted(g).mode(Mode.REPORT).nodes.remove("b"),
            "held drift",
            "run edit"),
        row(
            "a member deleted by hand is drift",
            g -> g.mode(Mode.REPORT).port80.members.removeLast(),
            "held drift"),
        row(
            "a deletion runs in report mode",
            g -> g.mode(Mode.REPORT).withoutFloatingIp().deleting(),
            "run edit"),
        row(
            "paused holds back edits too",
            g -> g.mode(Mode.PAUSED).annotate("connection-limit", "5"),
            "held edit"));
  }

  @ParameterizedTest
  @MethodSource
  void rows(Given given, List<String> expected) {
    var settled = new Given().plan();

    assertThat(verdicts(DriftPolicy.matched(settled, settled.request().inputs()), given))
        .isEqualTo(expected);
  }

  static Stream<Arguments> afterARestart() {
    return Stream.of(
        row(
            "with no stored digest, report mode takes a difference for drift",
            g -> drifted(g).mode(Mode.REPORT),
            "held drift"),
        row("and repair mode for an edit", DriftPolicyTest::drifted, "run edit"),
        row(
            "another digest shows an edit",
            g -> drifted(g).mode(Mode.REPORT).annotate("applied-spec", "uid-web/other"),
            "run edit"));
  }

  @ParameterizedTest
  @MethodSource
  void afterARestart(Given given, List<String> expected) {
    assertThat(verdicts(DriftPolicy.AT_START, given)).isEqualTo(expected);
  }

  private static List<String> verdicts(DriftPolicy policy, Given given) {
    var plan = given.plan();
    var verdict = policy.judge(plan);
    return plan.steps().stream()
        .map(
            step ->
                (verdict.held().contains(step) ? "held" : "run")
                    + (verdict.isDrift().test(step) ? " drift" : " edit"))
        .toList();
  }
}
