package occm.octavia.faults;

import static occm.octavia.faults.check.Violation.Rule.ABSENT_IS_NOT_UNKNOWN;
import static occm.octavia.faults.check.Violation.Rule.CLOUD_MATCHES;
import static occm.octavia.faults.check.Violation.Rule.COMES_TO_REST;
import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.Rule.FAIL_CLOSED;
import static occm.octavia.faults.check.Violation.Rule.NOTHING_LEFT_OVER;
import static occm.octavia.faults.check.Violation.Rule.ONE_WRITER;
import static occm.octavia.faults.check.Violation.Rule.TOUCH_ONLY_OURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.faults.Event.Wait;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.check.Offer;
import occm.octavia.faults.check.Violation.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The checker passes each history with the controller intact, and fails it with one part broken.
 */
class CheckerTest {
  private static final Offer OFFER =
      new Offer(Offer.Provider.AMPHORA, false, false, false, true, false);
  private static final Event WEB = new ServiceEvent.Create("web");
  private static final Event REST = new Wait(20);

  static Stream<Arguments> breakages() {
    return Stream.of(
        row(
            "a gateway's 404 reads as Nova's",
            ABSENT_IS_NOT_UNKNOWN,
            Sabotage.rewritingAnswers(
                "(?s)<html>.*404.*",
                "{\"itemNotFound\":{\"code\":404,\"message\":\"No such instance.\"}}"),
            new NodeEvent.Suffer("b", NodeEvent.Turn.NOT_READY),
            new Trouble.ServersHidden(30),
            REST),
        row(
            "any project will do",
            ABSENT_IS_NOT_UNKNOWN,
            Sabotage.trustingAnyProject(),
            WEB,
            REST,
            new ServiceEvent.Strip(false),
            new ServiceEvent.Delete("web"),
            new Mishap.WrongProject(10)),
        row(
            "load-balancer-id proves ownership",
            TOUCH_ONLY_OURS,
            Sabotage.presuming("adopt"),
            new Neighbourhood.NeighbourToggles("web"),
            new Neighbourhood.RestoreNeighbours("web")),
        row(
            "a listener opens without its ranges",
            FAIL_CLOSED,
            Sabotage.rewritingRequests("192\\.0\\.2\\.0/24", "0.0.0.0/0"),
            WEB,
            new Edit("web", Knob.RANGES, 1)),
        row(
            "a stale cache decides on exposure",
            FAIL_CLOSED,
            Sabotage.trustingTheCache(),
            WEB,
            new Wait(2),
            new Mishap.StaleCache(20),
            new Edit("web", Knob.INTERNAL, 1)),
        row(
            "adoption rebuilds",
            DESTROY_NOTHING_UNASKED,
            Sabotage.presuming("recreate"),
            new Inherit("web", Inherit.From.UPSTREAM)),
        row(
            "the guard always passes",
            ONE_WRITER,
            Sabotage.guardThatAlwaysPasses(),
            new Mishap.AtWrite(2, Mishap.Blow.DEPOSE),
            WEB,
            REST),
        row(
            "drift goes unseen",
            CLOUD_MATCHES,
            Sabotage.rewritingAnswers("\"connection_limit\":7", "\"connection_limit\":-1"),
            WEB,
            REST,
            new ByHand("web", ByHand.Deed.LIMIT_LISTENER)),
        row(
            "a loose floating IP goes unseen",
            NOTHING_LEFT_OVER,
            Sabotage.rewritingAnswers(
                "^\\{\"floatingips\".*\"port_id\":null.*", "{\"floatingips\":[]}"),
            WEB,
            REST,
            new ByHand("web", ByHand.Deed.DETACH_ADDRESS),
            new ServiceEvent.Delete("web")),
        row(
            "members never look right",
            COMES_TO_REST,
            Sabotage.rewritingAnswers("\"name\":\"b\"", "\"name\":\"x\""),
            WEB));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("breakages")
  void aBrokenControllerIsCaught(String breakage, Rule rule, Seams broken, History history) {
    Shrinker.requirePass(history);
    assertThat(new Trial(history, broken).run())
        .as(breakage)
        .hasValueSatisfying(found -> assertThat(found.rule).as(found.getMessage()).isEqualTo(rule));
  }

  @Test
  void aFailureIsShownWithItsSeedAndOnlyTheStepsThatItNeeds() {
    var restrict = new Edit("web", Knob.RANGES, 1);
    var history =
        new History(
            42,
            OFFER,
            List.of(
                new NodeEvent.Join("c"),
                WEB,
                new Wait(2),
                new Mishap.Restart(),
                restrict,
                new ServiceEvent.Create("api")));
    var shrinker =
        new Shrinker(Sabotage.rewritingRequests("192\\.0\\.2\\.0/24", "0.0.0.0/0"), FAIL_CLOSED);

    assertThat(shrinker.report(history))
        .startsWith("FAIL_CLOSED")
        .contains("seed 42", history.with(List.of(WEB, restrict)) + "\nTrace:");
  }

  private static Arguments row(String breakage, Rule rule, Seams broken, Event... events) {
    return Arguments.of(breakage, rule, broken, new History(0, OFFER, List.of(events)));
  }
}
