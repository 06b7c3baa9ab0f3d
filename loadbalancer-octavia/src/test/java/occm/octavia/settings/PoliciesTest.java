package occm.octavia.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import occm.openstack.config.CloudConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoliciesTest {
  private static Policies read(String text) {
    return new Policies(CloudConfig.parse(text, LoadBalancerSections.SECTIONS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      team=web                        | true
      team == web , tier              | true
      team!=web                       | false
      other!=web                      | true
      tier=                           | true
      team in (api, web),!other       | true
      team notin (api,web)            | false
      other notin (api)               | true
      !team                           | false
      kubernetes.io/metadata.name=a.b | false
      """)
  void aSelectorIsReadAsKubectlReadsIt(String selector, boolean selected) {
    var policies = read("[LoadBalancerPolicy \"p\"]\nnamespace-selector=" + selector);
    assertThat(policies.of(Optional.of(Map.of("team", "web", "tier", ""))))
        .hasSize(selected ? 1 : 0);
    assertThat(policies.needNamespaces()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "namespace-selector=team in ()",
        "namespace-selector=team: web",
        "namespace-selector=a,",
        "require=private",
        "subnet-ids=a b",
        "subnet-id=a",
        "[LoadBalancerPolicy]"
      })
  void aMistakeThatWouldLiftARestrictionIsAnErrorWithItsLine(String line) {
    assertThatThrownBy(() -> read("[LoadBalancerPolicy \"p\"]\n" + line))
        .hasMessageContaining("cloud.conf:2: ");
  }

  @Test
  void everyLineOfAListCounts() {
    var policy =
        read("""
      [LoadBalancerPolicy "p"]
      subnet-ids = a, b
      subnet-ids = c.d
      source-ranges = 192.0.2.0/24
      source-ranges = 198.51.100.0/24
      """)
            .of(Optional.empty())
            .getFirst();

    assertThat(policy.subnetIds()).containsExactly("a", "b", "c.d");
    assertThat(policy.sourceRanges()).hasToString("[192.0.2.0/24, 198.51.100.0/24]");
  }

  @ParameterizedTest
  @CsvSource({"web, 1", "api, 1", "db, 0"})
  void aPolicyHoldsWhereAnyOfItsSelectorsMatches(String team, int count) {
    var policies =
        read(
            "[LoadBalancerPolicy \"p\"]\nnamespace-selector=team=web\nnamespace-selector=team=api");

    assertThat(policies.of(Optional.of(Map.of("team", team)))).hasSize(count);
  }
}
