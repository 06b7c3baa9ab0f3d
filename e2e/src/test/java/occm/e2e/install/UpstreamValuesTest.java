package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What works in upstream's chart 2.34 means the same here. */
class UpstreamValuesTest {
  private static final List<String> OPTIONAL =
      List.of(
          """
          commonAnnotations podAnnotations podLabels nameOverride nodeSelector tolerations hostAliases
          priorityClassName podSecurityContext imagePullSecrets extraInitContainers extraEnv extraVolumes
          extraVolumeMounts resources livenessProbe readinessProbe controllerExtraArgs cloudConfigContents
          """
              .split("\\s+"));

  @Test
  void anEmptyNodeSelectorLetsThePodRunWhereTheControlPlaneIsHosted() {
    var pod = Chart.render("nodeSelector: \"\"").pod().getSpec();

    assertThat(pod.getNodeSelector()).isEmpty();
    assertThat(pod.getAffinity()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"\"", "null", "false", "[]"})
  void anEmptyValueTurnsItsFieldOff(String empty) {
    var chart =
        Chart.render(
            OPTIONAL.stream()
                .map(name -> name + ": " + empty + "\n")
                .collect(Collectors.joining()));
    var pod = json(chart.pod());

    assertThat(pod.at("/spec").propertyNames())
        .containsExactlyInAnyOrder(
            "containers", "dnsPolicy", "hostNetwork", "serviceAccountName", "volumes");
    assertThat(pod.at("/spec/containers/0").propertyNames())
        .containsExactlyInAnyOrder(
            "name", "image", "args", "env", "securityContext", "volumeMounts");
    assertThat(pod.at("/spec/volumes")).hasSize(1);
    assertThat(chart.container().getVolumeMounts()).hasSize(1);
    assertThat(chart.container().getArgs()).isEqualTo(Chart.render("").container().getArgs());
    assertThat(chart.cloudConf()).startsWith("[Global]");
  }

  /** The second column points into the pod's spec, and the third is what is there, if anything. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dnsPolicy: ""                              | /dnsPolicy                    |
          dnsPolicy: null                            | /dnsPolicy                    |
          cluster: {name: ""}                        | /containers/0/env/1/value     | ``
          cluster: {name: null}                      | /containers/0/env/1/value     | ``
          cluster: {name: '"007"'}                   | /containers/0/env/1/value     | 007
          cluster: {name: 20260101}                  | /containers/0/env/1/value     | 20260101
          enabledControllers: []                     | /containers/0/args/6          | --controllers=
          enabledControllers: null                   | /containers/0/args/6          | --controllers=
          enabledControllers: ["service,route", ""]  | /containers/0/args/6          | --controllers=service,route
          logVerbosityLevel: 0                       | /containers/0/args/7          | --v=0
          logVerbosityLevel: "4"                     | /containers/0/args/7          | --v=4
          serviceMonitor: {enabled: "true"}          | /containers/0/args/4          | --bind-address=0.0.0.0
          serviceMonitor: {enabled: ""}              | /containers/0/args/4          | --bind-address=127.0.0.1
          serviceMonitor: {enabled: null}            | /containers/0/args/4          | --bind-address=127.0.0.1
          image: {repository: r, tag: 1.34}          | /containers/0/image           | r:1.34
          image: {repository: r, tag: null}          | /containers/0/image           | r:0.1.0
          imagePullSecrets: [one]                    | /imagePullSecrets/0/name      | one
          imagePullSecrets: [{name: one}]            | /imagePullSecrets/0/name      | one
          secret: {name: ""}                         | /volumes/0/secret/secretName  | cloud-config
          secret: {enabled: "", name: null}          | /volumes/0/name               | k8s-certs
          podSecurityContext: {runAsUser: null}      | /securityContext/runAsUser    |
          nodeSelector: {node-role.kubernetes.io/control-plane: null} | /nodeSelector  |
          extraVolumeMounts: [{name: flexvolume-dir, mountPath: /f}]  | /volumes/2/name | flexvolume-dir
          """)
  void aValueKeepsItsMeaning(String values, String field, String expected) {
    var found = json(Chart.render(values).pod().getSpec()).at(field);

    assertThat(found.isMissingNode() ? null : found.asString()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"\"", "null"})
  void anEmptyProviderIsTheCloudsDefaultAndAnEmptyCreateMakesNoSecret(String empty) {
    assertThat(
            Chart.render("cloudConfig: {loadBalancer: {lb-provider: " + empty + "}}").cloudConf())
        .contains("lb-provider = \"\"\n");
    assertThat(Chart.render("secret: {create: " + empty + "}").objects())
        .extracting(HasMetadata::getKind)
        .doesNotContain(HasMetadata.getKind(Secret.class));
  }

  @Test
  void anUnknownValueChangesNothingAndIsNamed() {
    var values =
        """
        clusterName: prod
        image: {pullPolicy: Always}
        cloudConfig: {loadbalancer: {lb-provider: ovn}}
        """;

    assertThat(Chart.render(values)).isEqualTo(Chart.render(""));
    assertThat(Chart.notes(values))
        .extracting(note -> note.split(" ")[1])
        .containsExactlyInAnyOrder("clusterName", "image.pullPolicy", "cloudConfig.loadbalancer");
  }

  @Test
  void noValueOfTheSchemaIsCalledUnknown() {
    var values = JsonMapper.shared().createObjectNode();
    var schema = JsonMapper.shared().readTree(Chart.FOLDER.resolve("values.schema.json"));
    for (var value : schema.path("properties").properties()) {
      if (value.getValue().has("properties")) {
        var children = values.putObject(value.getKey());
        value.getValue().path("properties").propertyNames().forEach(name -> children.put(name, ""));
      } else {
        values.put(value.getKey(), "");
      }
    }
    values.put("clusterRoleName", "role").put("serviceAccountName", "account");
    values.withObject("/image").put("repository", "repository");

    assertThat(Chart.notes(values.put("typo", 1).toString()))
        .singleElement()
        .asString()
        .startsWith("WARNING: typo ");
  }

  @Test
  void settingsThatReachNoSecretAreNamed() {
    assertThat(Chart.notes("{secret: {create: false}, cloudConfig: {global: {region: one}}}"))
        .containsExactly("WARNING: cloudConfig has no effect, since secret.create is off.");
    assertThat(Chart.notes("secret: {create: false}")).isEmpty();
  }

  private static JsonNode json(Object object) {
    return JsonMapper.shared().readTree(Chart.YAML.asJson(object));
  }
}
