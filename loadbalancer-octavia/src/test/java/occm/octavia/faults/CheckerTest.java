package occm.octavia.faults;

import static occm.octavia.faults.check.Violation.Rule.ABSENT_IS_NOT_UNKNOWN;
import static occm.octavia.faults.check.Violation.Rule.CLOUD_MATCHES;
import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.Rule.FAIL_CLOSED;
import static occm.octavia.faults.check.Violation.Rule.NOTHING_LEFT_OVER;
import static occm.octavia.faults.check.Violation.Rule.ONE_WRITER;
import static occm.octavia.faults.check.Violation.Rule.STOPS_WRITING;
import static occm.octavia.faults.check.Violation.Rule.TOUCH_ONLY_OURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.faults.Event.Wait;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Violation.Rule;
import occm.sim.octavia.ChildKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each history passes with the real controller, and breaks the named rule once a bug is injected.
 */
class CheckerTest {
  private static final Setup SETUP =
      Setup.amphora(
          Setup.Option.DUAL_STACK,
          Setup.Option.ISOLATION,
          Setup.Option.POLICY,
          Setup.Option.POD_MEMBERS,
          Setup.Option.DRAIN);
  private static final Event WEB = new ServiceEvent.Create("web");
  private static final Event SETTLE = new Wait(20);

  static Stream<Arguments> bugs() {
    return Stream.of(
        row(
            "a gateway's 404 reads as Nova's",
            ABSENT_IS_NOT_UNKNOWN,
            InjectedBugs.rewritingAnswers(
                "(?s)<html>.*404.*",
                "{\"itemNotFound\":{\"code\":404,\"message\":\"No such instance.\"}}"),
            new NodeEvent.ChangeNode("b", NodeEvent.Change.NOT_READY),
            new ApiFault.ServersHidden(30),
            SETTLE),
        row(
            "any project will do",
            ABSENT_IS_NOT_UNKNOWN,
            InjectedBugs.trustingAnyProject(),
            WEB,
            SETTLE,
            new ServiceEvent.Strip(false),
            new ServiceEvent.Delete("web"),
            new ProcessFault.WrongProject(10)),
        row(
            "an annotation proves ownership",
            TOUCH_ONLY_OURS,
            InjectedBugs.adoptingOnRequest(),
            new OtherCluster.ToggleService("web"),
            new OtherCluster.RestoreFromItsBackup("web")),
        row(
            "a listener opens without its ranges",
            FAIL_CLOSED,
            InjectedBugs.rewritingRequests("192\\.0\\.2\\.0/24", "0.0.0.0/0"),
            WEB,
            new Edit("web", ServiceField.RANGES, 1)),
        row(
            "a stale cache decides on exposure",
            FAIL_CLOSED,
            InjectedBugs.trustingTheCache(),
            WEB,
            new Wait(2),
            new ProcessFault.StaleCache(20),
            new Edit("web", ServiceField.INTERNAL, 1)),
        row(
            "adoption rebuilds",
            DESTROY_NOTHING_UNASKED,
            InjectedBugs.copyingIdInto("recreate"),
            new Inherit("web", Inherit.From.UPSTREAM)),
        row(
            "the guard always passes",
            ONE_WRITER,
            InjectedBugs.guardThatAlwaysPasses(),
            new ProcessFault.AtWrite(3, ProcessFault.WriteFault.LOSE_LEASE),
            WEB,
            SETTLE),
        row(
            "a disabled listener goes unseen",
            Rule.READY_IS_TRUE,
            InjectedBugs.rewritingAnswers("\"admin_state_up\":false", "\"admin_state_up\":true"),
            WEB,
            SETTLE,
            new ByHand("web", ByHand.Change.DISABLE_LISTENER)),
        row(
            "a failed write to a listener counts as applied ",
            Rule.READY_IS_TRUE,
            InjectedBugs.rewritingAnswers("\"ERROR\"", "\"ACTIVE\""),
            WEB,
            SETTLE,
            new CloudEvent.NextWritesFail(ChildKind.LISTENER, 1),
            new Edit("web", ServiceField.RANGES, 1),
            SETTLE,
            new ServiceEvent.Delete("web")),
        row(
            "the mode annotation is not read",
            Rule.PAUSED_WRITES_NOTHING,
            InjectedBugs.overwriting("mode", "repair"),
            WEB,
            SETTLE,
            new Edit("web", ServiceField.MODE, 1),
            new Edit("web", ServiceField.METHOD, 1)),
        row(
            "drift goes unseen",
            CLOUD_MATCHES,
            InjectedBugs.rewritingAnswers("\"connection_limit\":7", "\"connection_limit\":-1"),
            WEB,
            SETTLE,
            new ByHand("web", ByHand.Change.LIMIT_LISTENER)),
        row(
            "a loose floating IP goes unseen",
            NOTHING_LEFT_OVER,
            InjectedBugs.rewritingAnswers(
                "^\\{\"floatingips\".*\"port_id\":null.*", "{\"floatingips\":[]}"),
            WEB,
            SETTLE,
            new ByHand("web", ByHand.Change.DETACH_ADDRESS),
            new ServiceEvent.Delete("web")),
        row(
            "deletion-protection is not read",
            DESTROY_NOTHING_UNASKED,
            InjectedBugs.overwriting("deletion-protection", "false"),
            WEB,
            SETTLE,
            new Edit("web", ServiceField.PROTECTION, 1),
            new ServiceEvent.Delete("web")),
        row(
            "a floating IP in use looks free",
            DESTROY_NOTHING_UNASKED,
            InjectedBugs.rewritingAnswers(
                "(?<=203\\.0\\.113\\.4\"[^{}]{0,600})\"(port_id|router_id)\":\"[^\"]+\"",
                "\"$1\":null"),
            WEB,
            SETTLE,
            new AddressEvent.Pin("web", AddressEvent.To.A_STRANGERS)),
        row(
            "a user's floating IP passes for ours",
            TOUCH_ONLY_OURS,
            InjectedBugs.rewritingAnswers(
                "\"mine\"",
                "\"Floating IP for Kubernetes external service default/web from cluster kubernetes\""),
            WEB,
            new AddressEvent.Pin("web", AddressEvent.To.USERS),
            SETTLE,
            new AddressEvent.Pin("web", AddressEvent.To.USERS)),
        row(
            "ranges of one family leave the other open",
            FAIL_CLOSED,
            InjectedBugs.rewritingRequests("\"192\\.0\\.2\\.0/24\"", "$0,\"::/0\""),
            WEB,
            new Edit("web", ServiceField.DUAL_STACK, 1),
            new Edit("web", ServiceField.RANGES, 1)),
        row(
            "a port's own ranges are not read",
            FAIL_CLOSED,
            InjectedBugs.overwriting(DesiredService.RANGES + ".80", ""),
            WEB,
            new Edit("web", ServiceField.PORT_RANGES, 1)),
        row(
            "the group annotation is not read",
            Rule.ONE_PER_GROUP,
            InjectedBugs.overwriting("group", ""),
            new TenantEvent.Join("web", "default/edge"),
            new TenantEvent.Join("api", "default/edge")),
        row(
            "any namespace may open a port",
            Rule.INVITED_ONLY,
            InjectedBugs.ignoringKey("namespace-isolation"),
            WEB,
            SETTLE,
            new ServiceEvent.Share(Histories.BLOG, "web")),
        row(
            "an intruder may join any load balancer",
            TOUCH_ONLY_OURS,
            InjectedBugs.ignoringKey("namespace-isolation"),
            WEB,
            SETTLE,
            new Intruder.Copy("web", List.of(Intruder.Field.LOAD_BALANCER_ID), true)),
        row(
            "an intruder may take an address that was allocated by hand",
            TOUCH_ONLY_OURS,
            InjectedBugs.ignoringKey("namespace-isolation"),
            new ServiceEvent.CreateAtOwnAddress("web"),
            SETTLE,
            new Intruder.Copy("web", List.of(Intruder.Field.LOAD_BALANCER_IP), true),
            new ServiceEvent.Delete("web")),
        row(
            "a policy is ignored",
            Rule.POLICY_HOLDS,
            InjectedBugs.ignoringPolicies(),
            new TenantEvent.Police("default", true),
            WEB),
        row(
            "any namespace may take a kept address",
            Rule.INVITED_ONLY,
            InjectedBugs.ignoringKey("namespace-isolation"),
            WEB,
            new Edit("web", ServiceField.KEEP, 1),
            SETTLE,
            new ServiceEvent.CreateAtAddressOf(Histories.BLOG, "web"),
            new ServiceEvent.Delete("web")),
        row(
            "any namespace may adopt a protected load balancer",
            Rule.INVITED_ONLY,
            InjectedBugs.ignoringKey("namespace-isolation"),
            WEB,
            new Edit("web", ServiceField.PROTECTION, 1),
            SETTLE,
            new ServiceEvent.Delete("web"),
            SETTLE,
            new AddressEvent.AdoptProtected(Histories.BLOG)),
        row(
            "the members annotation is not read",
            CLOUD_MATCHES,
            InjectedBugs.overwriting("members", "nodes"),
            WEB,
            new Edit("web", ServiceField.MEMBERS, 1)),
        row(
            "a terminating pod is removed at once",
            DESTROY_NOTHING_UNASKED,
            InjectedBugs.ignoringKey("drain-members"),
            WEB,
            new Edit("web", ServiceField.MEMBERS, 1),
            SETTLE,
            new PodEvent("web", 1, PodEvent.Change.TERMINATING)),
        row(
            "a cordoned Node keeps its weight",
            CLOUD_MATCHES,
            InjectedBugs.ignoringKey("drain-members"),
            WEB,
            SETTLE,
            new NodeEvent.Drain("b", NodeEvent.Notice.CORDON)),
        row(
            "a drained Node never gets its weight back",
            CLOUD_MATCHES,
            InjectedBugs.rewritingRequests("occm_weight_", "forgotten_"),
            WEB,
            SETTLE,
            new NodeEvent.Drain("b", NodeEvent.Notice.CORDON),
            new Wait(1),
            new NodeEvent.Drain("b", NodeEvent.Notice.NONE)),
        row(
            "members go to a port that nothing admits",
            Rule.KEEPS_SERVING,
            InjectedBugs.swapping("\"protocol_port\":30580", "\"protocol_port\":9"),
            WEB,
            SETTLE,
            new Event.Together(
                List.of(
                    new Edit("web", ServiceField.NODE_PORTS, 1),
                    new ServiceEvent.Recreate("web")))),
        row(
            "a member is never added, yet looks as if it were",
            Rule.GATE_IS_TRUE,
            InjectedBugs.swapping("10.244.0.11", "10.244.0.99"),
            WEB,
            new Edit("web", ServiceField.MEMBERS, 1),
            SETTLE,
            new PodEvent("web", 3, PodEvent.Change.GATED)),
        row(
            "an edit is never applied",
            Rule.NOTHING_STARVES,
            InjectedBugs.overwriting("listener-tags", ""),
            WEB,
            new Edit("web", ServiceField.MEMBERS, 1)),
        inRegions(
            "a move needs no recreate",
            DESTROY_NOTHING_UNASKED,
            InjectedBugs.confirmingEveryMove(),
            new RegionEvent.Place(RegionEvent.TRAVELLER, ""),
            SETTLE,
            new RegionEvent.Place(RegionEvent.TRAVELLER, "two")),
        inRegions(
            "the region annotation is not read",
            CLOUD_MATCHES,
            InjectedBugs.overwriting("region", ""),
            new RegionEvent.Place(RegionEvent.TRAVELLER, "two")),
        inRegions(
            "every Service goes to region two",
            Rule.ONE_REGION,
            InjectedBugs.overwriting("region", "two"),
            WEB),
        row(
            "members never look right",
            STOPS_WRITING,
            InjectedBugs.rewritingAnswers("\"name\":\"b\"", "\"name\":\"x\""),
            WEB));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("bugs")
  void aBrokenControllerIsCaught(String bug, Rule rule, Interceptor broken, History history) {
    Shrinker.requirePass(history);
    assertThat(new HistoryRun(history, broken).run())
        .as(bug)
        .hasValueSatisfying(found -> assertThat(found.rule).as(found.getMessage()).isEqualTo(rule));
  }

  @Test
  void aFailureIsShownWithItsSeedAndOnlyTheStepsThatItNeeds() {
    var restrict = new Edit("web", ServiceField.RANGES, 1);
    var history =
        new History(
            42,
            SETUP,
            List.of(
                new NodeEvent.Join("c"),
                WEB,
                new Wait(2),
                new ProcessFault.Restart(),
                restrict,
                new ServiceEvent.Create("api")));
    var shrinker =
        new Shrinker(
            InjectedBugs.rewritingRequests("192\\.0\\.2\\.0/24", "0.0.0.0/0"), FAIL_CLOSED);

    assertThat(shrinker.report(history))
        .startsWith("FAIL_CLOSED")
        .contains("seed 42", history.with(List.of(WEB, restrict)) + "\nTrace:");
  }

  private static Arguments row(String bug, Rule rule, Interceptor broken, Event... events) {
    return Arguments.of(bug, rule, broken, new History(0, SETUP, List.of(events)));
  }

  private static Arguments inRegions(String bug, Rule rule, Interceptor broken, Event... events) {
    return Arguments.of(
        bug, rule, broken, new History(0, Setup.amphora(Setup.Option.REGIONS), List.of(events)));
  }
}
