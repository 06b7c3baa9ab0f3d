package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import java.util.Arrays;
import java.util.Map;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
  @Test
  void theSelectorIsUpstreamsSoThatAnUpgradeIsPossible() {
    assertThat(Chart.render("").first(DaemonSet.class).getSpec().getSelector().getMatchLabels())
        .isEqualTo(
            Map.of(
                "app",
                "openstack-cloud-controller-manager",
                "component",
                "controllermanager",
                "release",
                "ccm"));
  }

  @Test
  void cloudConfKeepsEachValueWhole() {
    var values =
        """
        cloudConfig:
          global: {password: 'a"b\\c #d;é', tls-insecure: true, region: null}
          networking: {public-network-name: [one, two]}
          loadBalancer: {timeout-client-data: 3600000}
        """;

    assertThat(Chart.render(values).cloudConf().lines())
        .containsExactly(
            "[Global]",
            "password = \"a\\\"b\\\\c #d;é\"",
            "tls-insecure = \"true\"",
            "[Networking]",
            "public-network-name = \"one\"",
            "public-network-name = \"two\"",
            "[LoadBalancer]",
            "timeout-client-data = \"3600000\"",
            "[Metadata]",
            "[Route]");
  }

  @Test
  void aSectionForCinderIsWrittenOnlyWithAKey() {
    assertThat(Chart.render("cloudConfig: {blockStorage: {bs-version: v3}}").cloudConf())
        .contains("[BlockStorage]\nbs-version = \"v3\"\n");
  }

  @Test
  void theUpdateStrategyIsTheDaemonSets() {
    assertThat(
            Chart.render("updateStrategy: {type: OnDelete}")
                .first(DaemonSet.class)
                .getSpec()
                .getUpdateStrategy()
                .getType())
        .isEqualTo("OnDelete");
  }

  @Test
  void aWholeFileIsMountedAsGivenAndItsChangeRestartsThePods() {
    var one = "cloudConfigContents: \"[Global]\\nregion=one\\n\"";

    assertThat(Chart.render(one).cloudConf()).isEqualTo("[Global]\nregion=one\n");
    assertThat(Chart.render(one).pod()).isNotEqualTo(Chart.render(one.replace("one", "two")).pod());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          controllerExtraArgs: {}                                      | 127.0.0.1:10258
          serviceMonitor: {enabled: true}                              | 127.0.0.1:10258
          controllerExtraArgs: [--secure-port, "9000"]                 | 127.0.0.1:9000
          controllerExtraArgs: "- --bind-address={{ print `::1` }}"    | ::1:10258
          controllerExtraArgs: "- --secure-port=0"                     |
          """)
  void probesFollowTheSecurePort(String values, String expected) {
    var container = Chart.render(values).container();

    assertThat(
            Arrays.asList(
                container.getStartupProbe(),
                container.getLivenessProbe(),
                container.getReadinessProbe()))
        .map(
            probe ->
                probe == null
                    ? null
                    : probe.getHttpGet().getHost() + ":" + probe.getHttpGet().getPort().getIntVal())
        .containsOnly(expected);
  }

  @Test
  void theServiceMonitorFindsTheServiceWhichFindsThePods() {
    var values = "serviceMonitor: {enabled: true}";
    var service = Chart.render(values).first(Service.class);
    var pods = Chart.render(values).pod();
    var monitor = (GenericKubernetesResource) Chart.render(values).objects().getLast();
    Map<String, String> wanted = monitor.get("spec", "selector", "matchLabels");

    assertThat(service.getMetadata().getLabels()).containsAllEntriesOf(wanted);
    assertThat(pods.getMetadata().getLabels())
        .containsAllEntriesOf(service.getSpec().getSelector());
    assertThat(pods.getSpec().getContainers().getFirst().getArgs())
        .contains("--bind-address=0.0.0.0");
  }

  @Nested
  class InACluster {
    @RegisterExtension final Testbed bed = new Testbed();

    @Test
    void upstreamsValuesReachThePod() {
      var values =
          """
        cluster: {name: "007"}
        secret: {create: false, name: mine}
        enabledControllers: ["*", -route]
        controllerExtraArgs: |-
          - --user-agent={{ .Release.Name }}
        serviceMonitor: {}
        extraEnv: [{name: OS_CCM_REGIONAL, value: "true"}]
        livenessProbe: {tcpSocket: {port: 10258}}
        resources: {limits: {memory: 128Mi}}
        priorityClassName:
        """;
      try (var _ = Release.install(bed.cluster(), values)) {
        var pod =
            bed.kube()
                .apps()
                .daemonSets()
                .inNamespace(Release.NAMESPACE)
                .withName("occm")
                .get()
                .getSpec()
                .getTemplate()
                .getSpec();
        var container = pod.getContainers().getFirst();

        assertThat(container.getArgs())
            .contains("--controllers=*,-route")
            .endsWith("--user-agent=ccm");
        assertThat(container.getEnv())
            .extracting(EnvVar::getName, EnvVar::getValue)
            .contains(tuple("CLUSTER_NAME", "007"), tuple("OS_CCM_REGIONAL", "true"));
        assertThat(container.getLivenessProbe().getHttpGet()).isNull();
        assertThat(container.getResources().getRequests()).isEmpty();
        assertThat(pod.getVolumes().getFirst().getSecret().getSecretName()).isEqualTo("mine");
        assertThat(bed.kube().secrets().inNamespace(Release.NAMESPACE).withName("mine").get())
            .isNull();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cloudConfig: {global: {auth.url: x}}           | auth.url
          cloudConfig: {global: {auth: {url: x}}}        | cloudConfig/global/auth
          enabledControllers: [services]                 | enabledControllers
          logVerbosityLevel: loud                        | logVerbosityLevel
          controllerExtraArgs: "--v=4"                   | controllerExtraArgs
          nodeSelector: control-plane                    | nodeSelector
          podLabels: {port: 10258}                       | podLabels/port
          resources: {memory: 256Mi}                     | memory
          affinity: {nodeSelectorTerms: []}              | nodeSelectorTerms
          updateStrategy: OnDelete                       | updateStrategy
          tlsSecretNamespaces: [a b]                     | tlsSecretNamespaces
          serviceAccountName: ""                         | serviceAccountName
          """)
  void aValueThatCannotWorkIsRefusedAndNamed(String values, String culprit) {
    assertThat(Chart.refusal(values)).contains(culprit);
  }
}
