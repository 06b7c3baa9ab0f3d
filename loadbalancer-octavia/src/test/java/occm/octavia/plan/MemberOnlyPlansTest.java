package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MemberOnlyPlansTest {
  private static final String NO = "needs a fresh read";
  private static final String YES = "may rest on an earlier read";

  static Stream<Arguments> rows() {
    return Stream.of(
        row("nothing to do", _ -> {}, YES),
        row(
            "a new member overwrites none",
            given -> given.withGroup().addNode("c", "10.0.0.13"),
            YES),
        row(
            "before Octavia 2.11 it does",
            given -> given.octavia(10).addNode("c", "10.0.0.13"),
            YES,
            "pool-80"),
        row("so does a removal", given -> given.nodes.remove("b"), YES, "pool-80"),
        row(
            "emptying a pool cuts traffic",
            given -> given.annotate("node-selector", "none"),
            NO,
            "pool-80"),
        row("another kind of step", given -> given.annotate("connection-limit", "9"), NO),
        row("an error", given -> given.annotate("connection-limit", "x"), NO),
        row(
            "a repair",
            given -> given.port80.members.getFirst().set("provisioningStatus", "ERROR"),
            NO,
            "pool-80"),
        row("ownership that only the status shows", Given::inherited, NO),
        row("a twin", given -> given.addLoadBalancer("twin", "web", "10.0.0.6"), NO),
        row("a deletion", Given::deleting, NO));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void decides(Given given, List<String> expected) {
    var plan = given.plan();
    assertThat(
            Stream.concat(
                Stream.of(MemberOnlyPlans.needsOnlyMembers(plan) ? YES : NO),
                MemberOnlyPlans.overwrittenPool(plan.steps()).stream()))
        .isEqualTo(expected);
  }
}
