package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.model.EndpointSlice;
import occm.core.rig.Pods;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** cloud.conf's defaults for annotations, and the annotations that people often ask for. */
class DefaultsTest extends LoadBalancerScenario {
  @Test
  void anAnnotationComesBeforeItsClassAndThatBeforeTheCluster() {
    cluster.configure(
        "timeout-client-data=1000",
        "connection-limit=5",
        "health-monitor-url-path=/up",
        "[LoadBalancerClass \"slow\"]",
        "timeout-client-data=2000",
        "lb-method=SOURCE_IP");
    kube.create(aService("web"));
    kube.create(aService("api").tcp(81).with("class", "slow"));
    create(
        aService("db")
            .tcp(82)
            .with("class", "slow")
            .with("timeout-client-data", "3000")
            .with("health-monitor-url-path", ""));

    assertThat(
            rows(octavia("listeners"), "protocol_port", "timeout_client_data", "connection_limit"))
        .containsExactlyInAnyOrder("80 1000 5", "81 2000 5", "82 3000 5");
    assertThat(rows(octavia("pools"), "lb_algorithm"))
        .containsExactlyInAnyOrder("ROUND_ROBIN", "SOURCE_IP", "SOURCE_IP");
    assertThat(rows(octavia("healthmonitors"), "url_path")).containsExactly("/up", "/up");
  }

  @Test
  void aDefaultPassesOverThePortsThatItDoesNotFit() {
    cluster.configure(
        "tls-versions=TLSv1.3",
        "health-monitor-port=status-port",
        "load-balancer-source-ranges=192.0.2.0/24");

    create(aService("web"));

    assertServes("web");
    assertThat(strings(only("listeners"), "allowed_cidrs")).containsExactly("192.0.2.0/24");
    assertThat(octavia("healthmonitors")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"nodes, 30021", "pods, 9021"})
  void aProbedPortIsAdmittedAndGetsNoListener(String members, String probed) {
    cluster.configure("manage-security-groups=true", "pod-members=true");
    kube.create(
        aService("web")
            .tcp(21, 80)
            .portNames("status-port", "http")
            .with("members", members)
            .with("health-monitor-port", "status-port")
            .with("health-monitor-url-path", "/healthz/ready"));
    kube.put(
        new EndpointSlice(
            kube.get("web").name(),
            List.of(
                new EndpointSlice.Port("status-port", 9021), new EndpointSlice.Port("http", 8080)),
            List.of(Pods.ready("web-1", "10.244.0.1", "a"))));
    settle();

    assertThat(rows(octavia("listeners"), "protocol_port")).containsExactly("80");
    assertThat(rows(members(), "monitor_port")).containsOnly(probed);
    assertThat(text(only("healthmonitors"), "url_path")).isEqualTo("/healthz/ready");
    assertThat(cloud.carries(address("web"), 80)).isTrue();
    assertConverged();
  }

  @ParameterizedTest
  @CsvSource({"22, amphora, no such TCP port", "81, ovn, probes only the port that serves"})
  void aPortThatCannotBeProbedIsRefused(String port, String provider, String words) {
    assertNoWrites(
        () ->
            create(
                aService("web")
                    .tcp(80, 81)
                    .with("lb-provider", provider)
                    .with("health-monitor-port", port)));

    assertThat(explanation("web")).contains(words);
  }

  @ParameterizedTest
  @CsvSource({"proxy, false, Proxy", "VIP, true, VIP"})
  void ipModeOverridesWhatTheLoadBalancerWouldSuggest(
      String asked, String proxyProtocol, String published) {
    create(aService("web").with("ip-mode", asked).with("proxy-protocol", proxyProtocol));

    assertThat(kube.get("web").ingress().getFirst().ipMode()).isEqualTo(published);
  }

  @Test
  void whatTheOperatorVouchesForIsSent() {
    var service = aService("web").with("lb-provider", "ovn").with("lb-method", "SOURCE_IP");
    assertNoWrites(() -> create(service));
    assertThat(explanation("web")).contains("add ovn:SOURCE_IP to provider-features");

    cluster.configure("provider-features=ovn:SOURCE_IP");
    settle();

    assertThat(cloud.calls().writes()).anyMatch(call -> call.body().contains("\"SOURCE_IP\""));
  }
}
