package occm.e2e.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartPlacementTest {
  private static final String LABEL = "node-role.kubernetes.io/control-plane";
  private static final String ZONES =
      "{nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}, {matchExpressions: [{key: b, operator: DoesNotExist}]}]}}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                  | {}            | LABEL Exists
          nodeSelector: {pool: system}        | {pool=system} | LABEL Exists
          nodeSelector: {LABEL: "true"}       | {LABEL=true}  | ''
          nodeSelector: {LABEL: null}         | {}            | ''
          affinity: ZONES                     | {}            | a Exists and LABEL Exists or b DoesNotExist and LABEL Exists
          {affinity: ZONES, nodeSelector: ""} | {}            | a Exists or b DoesNotExist
          """)
  void theControlPlanesLabelMayHaveAnyValueUnlessOneIsGiven(
      String values, String selector, String terms) {
    var pod = Chart.render(values.replace("LABEL", LABEL).replace("ZONES", ZONES)).pod().getSpec();

    assertThat(pod.getNodeSelector()).hasToString(selector.replace("LABEL", LABEL));
    assertThat(
            Stream.ofNullable(pod.getAffinity())
                .flatMap(
                    affinity ->
                        affinity
                            .getNodeAffinity()
                            .getRequiredDuringSchedulingIgnoredDuringExecution()
                            .getNodeSelectorTerms()
                            .stream())
                .map(
                    term ->
                        term.getMatchExpressions().stream()
                            .map(one -> one.getKey() + " " + one.getOperator())
                            .collect(joining(" and ")))
                .collect(joining(" or ")))
        .isEqualTo(terms.replace("LABEL", LABEL));
  }

  @Test
  void aPreferenceIsKeptBesideTheLabel() {
    var nodes =
        Chart.render(
                "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 7, preference: {}}]}}")
            .pod()
            .getSpec()
            .getAffinity()
            .getNodeAffinity();

    assertThat(nodes.getPreferredDuringSchedulingIgnoredDuringExecution().getFirst().getWeight())
        .isEqualTo(7);
    assertThat(nodes.getRequiredDuringSchedulingIgnoredDuringExecution().getNodeSelectorTerms())
        .hasSize(1);
  }
}
