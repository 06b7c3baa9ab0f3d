package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest extends LoadBalancerScenario {
  private static final String VIOLATION = "False PolicyViolation";

  private void policy(String... lines) {
    kube.putNamespace("default", Map.of("tier", "tenant"));
    cluster.configure(
        "[LoadBalancerClass \"storage\"]",
        "subnet-id=" + ids.storageSubnetId(),
        "[LoadBalancerPolicy \"tenants\"]",
        "namespace-selector = tier notin (system, platform)",
        String.join("\n", lines));
  }

  @ParameterizedTest
  @ValueSource(strings = {"subnet-id", "network-id", "port-id", "class"})
  void noSpellingOfASubnetGetsRoundIt(String setting) {
    policy("subnet-ids=" + ids.privateSubnetId());
    var value =
        switch (setting) {
          case "subnet-id" -> ids.storageSubnetId();
          case "network-id" -> ids.storageNetworkId();
          case "port-id" ->
              text(
                  neutron(
                      "ports", "{'port':{'network_id':'%s'}}".formatted(ids.storageNetworkId())),
                  "id");
          default -> "storage";
        };
    assertNoWrites(() -> create(aService("web").internal().with(setting, value)));
    assertThat(condition("web")).isEqualTo(VIOLATION);
    assertThat(explanation("web"))
        .contains(
            "\"tenants\"", ids.storageSubnetId(), "Set subnet-id to " + ids.privateSubnetId());

    edit("web", web -> web.without(setting));
    assertServes("web");
  }

  @Test
  void aServiceThatServesIsReportedAndKeepsServingUntilItComplies() {
    policy("require=internal-or-source-ranges");
    kube.putNamespace("default", Map.of("tier", "platform"));
    create(aService("web"));
    assertServes("web");

    kube.putNamespace("default", Map.of());
    assertNoWrites(() -> cluster.runSeconds(2));
    assertThat(condition("web")).isEqualTo(VIOLATION);
    cluster.addNode("c");
    settle();
    assertThat(cloud.targets(address("web"), 80)).hasSize(3);

    edit("web", web -> web.from("192.0.2.0/24"));
    assertServes("web");
  }

  @Test
  void aNamespaceThatIsNotCachedYetMeetsEveryPolicy() {
    policy("require=internal");
    assertNoWrites(() -> create(aService("new/web")));
    kube.putNamespace("new", Map.of("tier", "system"));
    cluster.runSeconds(10);
    assertServes("new/web");
  }

  @Test
  void aGroupGetsNoFloatingIpWhileAnyOfItsListenersBreaksThePolicy() {
    policy("require=internal-or-source-ranges");
    create(aService("web").internal().with("group", "edge"));
    create(aService("api").tcp(81).internal().with("group", "edge"));

    edit("api", api -> api.without(ServiceDraft.INTERNAL));
    edit("web", web -> web.without(ServiceDraft.INTERNAL).from("192.0.2.0/24"));

    assertThat(floatingIps()).isEmpty();
    assertThat(condition("web")).isEqualTo(VIOLATION);

    edit("api", api -> api.from("192.0.2.0/24"));
    settle();
    assertThat(List.of(condition("web"), condition("api"))).containsOnly("True Ready");
    assertThat(cloud.carries("192.0.2.1", address("api"), 81)).isTrue();
    assertThat(cloud.carries("198.51.100.1", address("api"), 81)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    # policy                          | ranges                            | passes
    require=internal-or-source-ranges | 0.0.0.0/1 128.0.0.0/2 192.0.0.0/3 | false
    require=internal-or-source-ranges | 192.0.2.0/24 2000::/3             | false
    require=internal-or-source-ranges | 192.0.2.0/24                      | true
    source-ranges=192.0.2.0/24        | 192.0.2.0/25                      | true
    source-ranges=192.0.2.0/24        | 192.0.2.0/25 198.51.100.0/24      | false
    source-ranges=192.0.2.0/24        | 192.0.2.0/23                      | false
    """)
  void rangesMustRestrictAndLieWithinThePolicys(String line, String ranges, boolean passes) {
    policy(line);
    var service = aService("web").from(ranges.split(" "));

    create(
        ranges.contains(":")
            ? service.ipv6().with("subnet-id", ids.privateIpv6SubnetId())
            : service);

    assertThat(condition("web")).isEqualTo(passes ? "True Ready" : VIOLATION);
    assertThat(octavia("listeners")).hasSize(passes ? 1 : 0);
  }

  @Test
  void aGlobalIpv6VipIsNotInternal() {
    var subnet =
        neutron(
            "subnets",
            "{'subnet':{'network_id':'%s','ip_version':6,'cidr':'2a00:1:2::/64'}}"
                .formatted(ids.storageNetworkId()));
    policy("require=internal");

    assertNoWrites(
        () -> create(aService("web").ipv6().internal().with("subnet-id", text(subnet, "id"))));

    assertThat(condition("web")).isEqualTo(VIOLATION);
  }

  @Test
  void rangesThatAreNotEnforcedDoNotMeetIt() {
    policy(
        "require=internal-or-source-ranges",
        "[LoadBalancer]",
        "allow-unenforced-source-ranges=true");

    assertNoWrites(() -> create(aService("web").tcp(1025).from("192.0.2.0/24")));

    assertThat(condition("web")).isEqualTo(VIOLATION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "default-tls-container-ref",
        "sni-container-refs",
        "default-tls-container-ref.80",
        "backend-ca-ref"
      })
  void onlyTheListedCertificatesAreUsed(String annotation) {
    var own = cloud.certificates().pkcs12();
    policy("certificate-refs=" + own);
    var service =
        aService("web").with("default-tls-container-ref", own).with("backend-tls", "true");

    assertNoWrites(() -> create(service.with(annotation, cloud.certificates().pkcs12())));
    assertThat(condition("web")).isEqualTo(VIOLATION);

    edit("web", web -> web.without(annotation).with("default-tls-container-ref", own));
    assertServes("web");
  }

  @Test
  void noneAllowsNoCertificate() {
    policy("certificate-refs=none");

    assertNoWrites(
        () ->
            create(
                aService("web").with("default-tls-container-ref", cloud.certificates().pkcs12())));

    assertThat(condition("web")).isEqualTo(VIOLATION);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aServiceThatBreaksItStillGetsARenewedCertificateIfThatIsAllowed(boolean allowed) {
    var old = cloud.certificates().pkcs12();
    var renewed = cloud.certificates().pkcs12();
    create(aService("web").with("default-tls-container-ref", old));
    policy("require=internal", "certificate-refs=" + old + (allowed ? "," + renewed : ""));

    edit(
        "web", web -> web.with("default-tls-container-ref", renewed).with("connection-limit", "9"));

    assertThat(rows(octavia("listeners"), "default_tls_container_ref", "connection_limit"))
        .containsExactly((allowed ? renewed : old) + " -1");
    assertThat(condition("web")).isEqualTo(VIOLATION);
  }
}
