package occm.octavia.region;

import static java.util.stream.Collectors.toMap;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.rig.ApiServer;
import occm.core.safety.Mode;
import occm.core.service.ServiceController;
import occm.octavia.service.ServiceRequests;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegionPlannerTest {
  /**
   * "cloud" gives each region's load balancer, with - for none and ? for an outage. "flags"
   * describe the Service and the dry run in the new region.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # saved       | wanted | flags                           | cloud     | decision
      ''            | ''     | ''                              |           | stay a, saved
      ''            | b      | ''                              |           | stay b, saved
      ''            | c      | ''                              |           | UnknownRegion
      ''            | c      | removing                        |           | stay a
      ''            | ''     | published                       | a=lb      | stay a, saved
      ''            | b      | published                       | b=lb      | stay b, saved
      ''            | b      | published                       | a=lb b=?  | stay a, saved, LoadBalancerChangeNeedsRecreate
      ''            | ''     | published removing              | a=- b=lb  | stay b, saved
      ''            | ''     | published removing              | a=- b=?   | unknown
      ''            | b      | published                       | a=- b=-   | stay b, saved
      ''            | c      | published removing              | a=- b=-   | UnknownRegion
      ''            | b      | taken-up                        |           | stay b, saved
      ''            | b      | failed                          | a=lb b=-  | stay a, saved, LoadBalancerChangeNeedsRecreate
      c             | ''     | removing                        |           | UnknownRegion
      b             | b      | published recreate              |           | stay b, saved
      b             | ''     | published                       |           | stay b, saved, LoadBalancerChangeNeedsRecreate
      b             | ''     | published removing              |           | stay b, saved
      b             | c      | published recreate              |           | stay b, saved, UnknownRegion
      b             | c      | ''                              |           | UnknownRegion
      b             | a      | ''                              | b=-       | leave b for a
      b             | a      | ''                              | b=?       | unknown
      b             | a      | ''                              | b=lb      | stay b, saved, LoadBalancerChangeNeedsRecreate
      b             | a      | published recreate              | b=other   | stay b, saved, LoadBalancerChangeNeedsRecreate
      b             | a      | published recreate              | b=lb      | leave b for a
      b             | a      | published recreate              | b=-       | leave b for a
      b             | a      | published recreate quota        | b=lb      | stay b, saved, QuotaExceeded
      b             | a      | published recreate paused       | b=lb      | stay b, saved, Paused
      b             | a      | published recreate protected    | b=lb      | stay b, saved, LoadBalancerProtected
      b,leaving=lb  | b      | published                       |           | leave b for b
      b,leaving=lb  | c      | published                       |           | leave b for b
      b,leaving=lb  | a      | removing                        |           | stay b, saved
      """)
  void decisions(String saved, String wanted, String flags, String cloud, String expected) {
    var kube = new ApiServer(1);
    var uid =
        kube.create(
                aService("web")
                    .with("region", wanted)
                    .with("recreate", flags.contains("recreate") ? "lb" : "")
                    .with("deletion-protection", String.valueOf(flags.contains("protected"))))
            .uid();
    if (flags.contains("published")) {
      kube.publish("web", "203.0.113.7");
      kube.edit("web", service -> service.with("load-balancer-id", "lb"));
    }
    kube.edit(
        "web",
        service ->
            service.with("bound-region", saved.isEmpty() ? "another-uid/b" : uid + "/" + saved));
    if (flags.equals("taken-up") || flags.equals("failed")) {
      kube.setStatus(
          kube.get("web"),
          List.of(),
          Optional.of(
              flags.equals("failed")
                  ? new Condition("False", "QuotaExceeded", "")
                  : ServiceController.TAKEN_UP));
    }
    var service = kube.get("web");
    var trial =
        new RegionPlanner.Trial(
            flags.contains("quota")
                ? List.of(new Problem(Reason.QUOTA_EXCEEDED, "", ""))
                : List.of(),
            flags.contains("paused") ? Mode.PAUSED : Mode.REPAIR);
    var planner =
        new RegionPlanner(
            List.of("a", "b"),
            new RegionFields(service),
            new RegionPlanner.Known(presence(cloud), Optional.of(trial)));

    assertThat(
            describe(
                planner.plan(
                    ServiceRequests.savedOn(service).region(), flags.contains("removing"))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"a, ''", "a, a", "'', ''"})
  void aLoneRegionIsNeitherSearchedNorSaved(String region, String wanted) {
    var kube = new ApiServer(1);
    kube.create(aService("web").with("region", wanted));
    kube.publish("web", "203.0.113.7");
    var planner =
        new RegionPlanner(
            List.of(region),
            new RegionFields(kube.get("web")),
            new RegionPlanner.Known(Map.of(), Optional.empty()));

    assertThat(planner.plan(Optional.empty(), false))
        .isEqualTo(new RegionDecision.Stay(region, false, Optional.empty()));
  }

  private static Map<String, RegionPlanner.Presence> presence(String cloud) {
    return Stream.ofNullable(cloud)
        .flatMap(text -> Stream.of(text.split(" ")))
        .collect(
            toMap(
                item -> item.substring(0, 1),
                item ->
                    switch (item.substring(2)) {
                      case "-" -> new RegionPlanner.Presence.Absent();
                      case "?" ->
                          new RegionPlanner.Presence.Unreachable(
                              new Problem(Reason.OPEN_STACK_UNREACHABLE, "", ""));
                      default -> new RegionPlanner.Presence.Found(item.substring(2));
                    }));
  }

  private static String describe(RegionPlanner.Result result) {
    return switch (result) {
      case RegionDecision.Stay(var region, boolean save, var unmoved) ->
          "stay "
              + region
              + (save ? ", saved" : "")
              + unmoved.map(why -> ", " + why.reason()).orElse("");
      case RegionDecision.Leave leave -> "leave " + leave.region() + " for " + leave.next();
      case RegionDecision.Refuse(var why) -> why.reason().toString();
      case RegionDecision.Unknown _ -> "unknown";
      case RegionPlanner.FindIn _, RegionPlanner.TryIn _ -> result.toString();
    };
  }
}
