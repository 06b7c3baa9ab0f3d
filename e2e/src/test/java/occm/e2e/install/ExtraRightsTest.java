package occm.e2e.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtraRightsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cloudConfig: {loadBalancer: {pod-members: false}}                     | ''
      cloudConfig: {loadBalancer: {pod-members: true}}                      | endpointslices
      cloudConfigContents: "[LoadBalancer]\\npod-members\\n"                  | endpointslices
      cloudConfig: {loadBalancerPolicy: {a: {require: internal}}}           | ''
      cloudConfig: {loadBalancerPolicy: {a: {namespace-selector: team=a}}}  | namespaces
      extraRights: {endpointSlices: true, namespaces: true}                 | endpointslices namespaces
      """)
  void theRoleHasARightOnlyIfAKeyNeedsIt(String values, String resources) {
    var role =
        Chart.render(values).objects().stream()
            .filter(object -> object.getKind().equals("ClusterRole"))
            .map(Chart.YAML::asJson)
            .collect(joining());
    assertThat(
            Stream.of("endpointslices", "namespaces").filter(role::contains).collect(joining(" ")))
        .isEqualTo(resources);
  }
}
