package occm.openstack.regions;

import static occm.core.rig.NodeDraft.aNewNode;
import static occm.core.rig.NodeDraft.aNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import occm.core.node.Lookup;
import occm.core.node.NodePlanner;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.openstack.instances.NovaInstances;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeRegionPlannerTest {
  private static final NodeRegions REGIONS = new NodeRegions(List.of("one", "two"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          openstack://two/id   | one   | one | two | two
          openstack://three/id | one   | ''  |     |
          openstack:///id      | two   | ''  | two | two
          openstack:///id      | two   | one | one | one
          openstack:///id      | three | ''  |     |
          openstack:///id      | ''    | ''  |     | one
          ''                   | two   | ''  | two | two
          k3s://edge           | two   | ''  | two | two
          k3s://edge           | three | ''  | one | one
          """)
  void theProviderIdOutranksTheLabels(
      String providerId, String label, String foundIn, String region, String serving) {
    var node =
        aNode("n")
            .providerId(providerId)
            .label(NodePlanner.REGION_LABEL, label)
            .label(NovaInstances.FOUND_IN_LABEL, foundIn)
            .build();

    assertThat(REGIONS.of(node).orElse(null)).isEqualTo(region);
    assertThat(REGIONS.serving(node).orElse(null)).isEqualTo(serving);
  }

  @Test
  void aNewNodeIsInNoPoolUntilItsRegionIsKnown() {
    assertThat(REGIONS.serving(aNewNode("n").build())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                   | ''    | absent  | name    | two
          ''                   | ''    | name    | name    | ServerAmbiguous
          ''                   | ''    | several | name    | ServerAmbiguous
          ''                   | ''    | several | absent  | ServerAmbiguous
          ''                   | ''    | name    | uuid    | two
          ''                   | ''    |         | uuid    | two
          ''                   | ''    | down    | uuid    | two
          ''                   | ''    |         | name    | wait
          ''                   | ''    | down    | name    | RegionUnavailable
          ''                   | ''    | absent  | absent  | ServerNotFound
          ''                   | three | absent  | name    | UnknownRegion
          openstack:///id      | ''    | down    | name    | two
          openstack:///id      | three | name    |         | one
          openstack:///id      | ''    | gone    | gone    | ServerNotFound
          openstack://three/id | ''    |         |         | ProviderIDInOtherRegion
          """)
  void onlyAnIdOrAllRegionsAnswersPlaceANode(
      String providerId, String label, String one, String two, String expected) {
    var node =
        aNewNode("n")
            .providerId(providerId)
            .systemUuid("UUID")
            .label(NodePlanner.REGION_LABEL, label)
            .build();
    var answers = new HashMap<String, Lookup<String>>();
    Optional.ofNullable(one).ifPresent(word -> answers.put("one", answer(word)));
    Optional.ofNullable(two).ifPresent(word -> answers.put("two", answer(word)));

    var outcome =
        switch (new NodeRegionPlanner(REGIONS).plan(node, answers)) {
          case NodeRegionPlanner.Decision.Place(var region) -> region;
          case NodeRegionPlanner.Decision.Refuse(var why) -> why.reason().toString();
          case NodeRegionPlanner.Decision.Wait _ -> "wait";
        };

    assertThat(outcome).isEqualTo(expected);
  }

  private static Lookup<String> answer(String word) {
    return switch (word) {
      case "absent" -> new Lookup.Unmatched<>(new Problem(Reason.SERVER_NOT_FOUND, "", ""));
      case "several" -> new Lookup.Unmatched<>(new Problem(Reason.SERVER_AMBIGUOUS, "", ""));
      case "down" -> new Lookup.Unknown<>(new Problem(Reason.OPEN_STACK_UNREACHABLE, "", ""));
      case "gone" -> new Lookup.Gone<>();
      default -> new Lookup.Found<>(word);
    };
  }
}
