package occm.e2e.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ExtraRightsTest {
  private static final String ACCOUNT = "cloud-controller-manager";
  private static final String SECRETS = "cloudConfig: {loadBalancer: {tls-secrets: true}}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cloudConfig: {loadBalancer: {pod-members: false}}                     | ''
          cloudConfig: {loadBalancer: {pod-members: true}}                      | endpointslices list watch
          cloudConfigContents: "[LoadBalancer]\\npod-members\\n"                  | endpointslices list watch
          cloudConfigContents: "[LoadBalancer]\\npod-members # on\\n"             | endpointslices list watch
          cloudConfig: {loadBalancerPolicy: {a: {require: internal}}}           | ''
          cloudConfig: {loadBalancerPolicy: {a: {namespace-selector: team=a}}}  | namespaces list watch
          extraRights: {endpointSlices: true, namespaces: true}                 | endpointslices list watch, namespaces list watch
          cloudConfig: {loadBalancer: {readiness-gates: true}}                  | pods list watch, pods/status patch
          cloudConfig: {region: {edge: {readiness-gates: true}}}                | pods list watch, pods/status patch
          extraRights: {pods: true}                                             | pods list watch, pods/status patch
          cloudConfig: {loadBalancer: {tls-secrets: true}}                      | secrets list watch
          cloudConfig: {loadBalancer: {tls-secrets: false}}                     | ''
          cloudConfigContents: "[LoadBalancer]\\n# tls-secrets = true\\n"         | ''
          tlsSecretNamespaces: [a]                                              | ''
          {extraRights: {secrets: true}, tlsSecretNamespaces: [a, b, a]}        | a: secrets list watch, b: secrets list watch
          """)
  void theAccountHasARightOnlyIfAKeyNeedsIt(String values, String expected) {
    assertThat(extraRights(Chart.render(values).objects(), ACCOUNT)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"[], secrets list", "[a], a: secrets list"})
  void thePlanJobMayListTheSameSecrets(String namespaces, String expected) {
    var chart =
        Chart.render(SECRETS + "planJob: {enabled: true}\ntlsSecretNamespaces: " + namespaces);

    assertThat(extraRights(chart.objects(), "openstack-cloud-controller-manager-plan"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rbac                  | extraRights: {endpointSlices: true, namespaces: true}
          readiness-gates       | extraRights: {pods: true}
          tls-secrets           | extraRights: {secrets: true}
          tls-secrets-namespace | {extraRights: {secrets: true}, tlsSecretNamespaces: [a]}
          """)
  void eachOptionalManifestGrantsWhatTheChartDoes(String name, String values) throws IOException {
    var text = Files.readString(Repository.file("manifests/optional/" + name + ".yaml"));
    var objects =
        Stream.of(text.split("(?m)^---$")).<HasMetadata>map(Chart.YAML::unmarshal).toList();
    objects.stream()
        .filter(object -> object.getKind().startsWith("Role"))
        .forEach(object -> object.getMetadata().setNamespace("a"));

    assertThat(extraRights(objects, ACCOUNT))
        .isNotEmpty()
        .isEqualTo(extraRights(Chart.render(values).objects(), ACCOUNT));
  }

  @Test
  void namespacesWithoutTheKeyAreNamedInTheNotes() {
    assertThat(Chart.notes("tlsSecretNamespaces: [a]"))
        .singleElement()
        .asString()
        .contains("tlsSecretNamespaces has no effect");
  }

  /** The optional rules of the roles that are bound to the account, each after its namespace. */
  private static String extraRights(List<HasMetadata> objects, String account) {
    var all = objects.stream().map(Chart.YAML::asJson).map(JsonMapper.shared()::readTree).toList();
    var rights = new ArrayList<String>();
    for (var role : all) {
      if (all.stream().anyMatch(binding -> binds(binding, role, account))) {
        var namespace = role.at("/metadata/namespace").asString("");
        for (var rule : role.path("rules")) {
          var resources = words(rule.path("resources"));
          if (resources.matches(".*(endpointslices|namespaces|pods|secrets).*")) {
            rights.add(
                (namespace.isEmpty() ? "" : namespace + ": ")
                    + resources
                    + " "
                    + words(rule.path("verbs")));
          }
        }
      }
    }
    return String.join(", ", rights);
  }

  private static boolean binds(JsonNode binding, JsonNode role, String account) {
    return binding.at("/subjects/0/name").asString("").equals(account)
        && binding.at("/roleRef/kind").equals(role.path("kind"))
        && binding.at("/roleRef/name").equals(role.at("/metadata/name"))
        && binding.at("/metadata/namespace").equals(role.at("/metadata/namespace"));
  }

  private static String words(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).collect(joining(" "));
  }
}
