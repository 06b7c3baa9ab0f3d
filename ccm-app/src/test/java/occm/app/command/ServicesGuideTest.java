package occm.app.command;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ServicesGuideTest extends Shell {
  static Stream<String> manifests() throws IOException {
    return Pattern.compile("(?s)```yaml\n(.*?)```")
        .matcher(Files.readString(Path.of("../docs/services.md")))
        .results()
        .map(block -> block.group(1));
  }

  @ParameterizedTest
  @MethodSource("manifests")
  void eachManifestGetsAListenerWithNoErrorOrWarning(String manifest) {
    node("a");
    nodes.replaceAll(
        node -> node.replace("'name':'a'", "'name':'a','labels':{'tier':'front','edge':''}"));
    configure("[LoadBalancer]", "container-store=external");
    var yaml = manifest.replaceAll("(?<=load-balancer-id: ).*", loadBalancerToShare());

    var outcome = run("plan", "-f", file("service.yaml", yaml));

    assertThat(outcome.out()).containsPattern("create.* listener");
    assertThat(outcome.status()).as(outcome.out()).isZero();
  }

  private String loadBalancerToShare() {
    var balancer =
        json(
            "{'loadbalancer':{'vip_subnet_id':'%s','tags':['occm_share_default']}}"
                .formatted(cloud.topology().privateSubnetId()));
    var created =
        cloud.tenant().post(LOAD_BALANCER, "lbaas/loadbalancers", balancer).path("loadbalancer");
    var floatingIp =
        json(
            "{'floatingip':{'floating_network_id':'%s','port_id':'%s'}}"
                .formatted(
                    cloud.topology().publicNetworkId(), created.path("vip_port_id").asString()));
    cloud.tenant().post(NETWORK, "floatingips", floatingIp);
    return created.path("id").asString();
  }
}
