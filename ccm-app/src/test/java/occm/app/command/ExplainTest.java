package occm.app.command;

import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExplainTest extends Shell {
  private JsonNode loadBalancer(String memberName) {
    var server = node("a");
    service("web", "'loadbalancer.openstack.org/lb-method':'SOURCE_IP'");
    configure("[LoadBalancer]", "internal-lb=true");
    return cloud
        .tenant()
        .post(
            LOAD_BALANCER,
            "lbaas/loadbalancers",
            json(
                """
        {'loadbalancer': {'name': 'kube_service_kubernetes_default_web', 'vip_subnet_id': '%s', 'listeners': [{'protocol': 'TCP', 'protocol_port': 80,
          'default_pool': {'name': 'p', 'protocol': 'TCP', 'lb_algorithm': 'SOURCE_IP', 'members': [{'name': '%s', 'address': '%s', 'protocol_port': 30080}]}}]}}"""
                    .formatted(cloud.topology().privateSubnetId(), memberName, server.address())))
        .path("loadbalancer");
  }

  @Test
  void theJsonIsStable() {
    var root = loadBalancer("a");
    cloud.nodeNetwork().admitNodePorts(false);

    var outcome = run("explain", "default/web", "-o", "json");

    var report = outcome.json();
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(report.propertyNames())
        .containsExactly(
            "service", "address", "path", "settings", "steps", "errors", "warnings", "unchecked");
    assertThat(report.at("/path/0").propertyNames())
        .containsExactly("kind", "id", "label", "status", "detail", "next");
    assertThat(report.at("/path/0/id")).isEqualTo(root.path("id"));
    assertThat(report.path("path").findValuesAsString("kind"))
        .containsExactly("load_balancer", "listener", "pool", "member");
    assertThat(report.path("settings"))
        .contains(
            json("{'name': 'lb-method', 'value': 'SOURCE_IP', 'source': 'annotation'}"),
            json(
                "{'name': 'openstack-internal-load-balancer', 'value': 'true', 'source': 'config'}"),
            json("{'name': 'connection-limit', 'value': '-1', 'source': 'default'}"));
    assertThat(report.path("errors").findValuesAsString("reason"))
        .containsExactly("NotNoticed", "NodePortBlocked");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json"})
  void aNameFromTheCloudPutsNoControlCharacterOnTheTerminal(String format) {
    loadBalancer("evil\\u001b[2J\\u009b\\u202e\\r\\nname");

    assertThat(run("explain", "web", "-o", format).out().replace('\n', ' '))
        .contains("evil")
        .doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
  }

  @Test
  void aTerminalGetsColourAndProgressAndOtherwiseTheSameText() {
    loadBalancer("a");
    var piped = run("explain", "web");
    onTerminal = true;
    var shown = run("explain", "web");

    assertThat(piped.err()).isEmpty();
    assertThat(shown.err()).contains("Reading the cluster");
    assertThat(shown.out()).isNotEqualTo(piped.out());
    assertThat(shown.out().replaceAll("\033\\[\\d+m", "")).isEqualTo(piped.out());
  }

  @ParameterizedTest
  @CsvSource({
    "default/wbe, Did you mean default/web?",
    "prod/web, Did you mean default/web?",
    "a/b/c, NAMESPACE/SERVICE",
    "kubernetes, is of type ClusterIP"
  })
  void aWrongNameIsRefusedInOneLine(String name, String words) {
    service("web", "");

    run("explain", name).assertRefused(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
        []                                                             | no endpoints
        null                                                           | no endpoints
        [{'conditions':{'ready':false}}]                               | no ready endpoints
        [{'conditions':{'ready':false}},{'conditions':{'ready':true}}] |
        [{}]                                                           |
        """)
  void aServiceWithoutAReadyEndpointIsToldSo(String endpoints, String words) {
    loadBalancer("a");
    endpointsOfWeb = endpoints;

    var report = run("explain", "web", "-o", "json").json();

    assertThat(report.path("errors").findValuesAsString("cause"))
        .filteredOn(cause -> cause.contains("endpoints"))
        .hasSize(words == null ? 0 : 1)
        .allMatch(cause -> cause.contains(words));
    assertThat(report.path("unchecked").asString()).isEmpty();
  }

  @Test
  void withoutTheRightToListEndpointsItSaysThatTheyWereNotChecked() {
    loadBalancer("a");
    mayListSlices = false;

    assertThat(run("explain", "web").out())
        .contains("Whether it has ready pods was not checked", "EndpointSlices")
        .doesNotContain("no endpoints");
  }
}
