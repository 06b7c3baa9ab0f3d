package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
}
