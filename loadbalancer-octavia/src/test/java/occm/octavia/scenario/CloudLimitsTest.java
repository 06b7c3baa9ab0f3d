package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import occm.core.model.ServicePort.Protocol;
import occm.core.rig.NodeDraft;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What real Octavia and Neutron refuse: mixed families, large requests, and mixed kinds of group.
 */
class CloudLimitsTest extends LoadBalancerScenario {
  @Test
  void anIpv6ServiceOnADualStackNetworkGetsAnIpv6Vip() {
    create(aService("web").ipv6().with("network-id", ids.privateNetworkId()));

    assertThat(address("web")).startsWith("fd00:10:");
    assertThat(strings(only("listeners"), "allowed_cidrs")).containsExactly("::/0");
    assertServes("web");
  }

  @ParameterizedTest
  @CsvSource({"true, 0.0.0.0/0, 1", "false, ::/0, 0"})
  void rangesAndTheFloatingIpFollowTheVipsFamily(
      boolean ipv6Service, String range, int floatingIps) {
    var service =
        aService("web")
            .with("subnet-id", ipv6Service ? ids.privateSubnetId() : ids.privateIpv6SubnetId())
            .with(
                "member-subnet-id",
                ipv6Service ? ids.privateIpv6SubnetId() : ids.privateSubnetId());

    create(ipv6Service ? service.ipv6() : service);

    assertThat(strings(only("listeners"), "allowed_cidrs")).containsExactly(range);
    assertThat(floatingIps()).hasSize(floatingIps);
    assertServes("web");
    assertConverged();
  }

  @Test
  void aPoolOfAThousandNodesIsMadeAndChangedInPartsAndIsNeverEmptier() {
    IntStream.range(0, 998)
        .forEach(
            i ->
                kube.put(
                    NodeDraft.aNode("node-" + i)
                        .providerId("other://" + i)
                        .internalIps(List.of("10.0.%d.%d".formatted(4 + i / 250, 1 + i % 250)))));
    create(aService("web").with("subnet-id", ids.privateSubnetId()));
    assertThat(members()).hasSize(1000);
    var sizes = new ArrayList<Integer>();
    cloud.afterWrite(
        _ ->
            sizes.add(
                octavia("pools/" + text(only("listeners"), "default_pool_id") + "/members")
                    .size()));

    cluster.addNode("c");
    kube.deleteNode("a");
    cluster.runSeconds(5);
    kube.edit("web", web -> web.tcp().port(Protocol.TCP, 80, 31_000));
    cluster.runSeconds(20);

    assertThat(rows(members(), "protocol_port")).hasSize(1000).containsOnly("31000");
    assertThat(sizes).hasSizeLessThan(10).allMatch(size -> size >= 1000);
    assertThat(cloud.calls().writes()).allMatch(call -> call.status() < 400);
    assertServes("web");
  }

  @Test
  void moreRangesThanOneRequestHoldsAreRefusedByName() {
    var ranges =
        IntStream.range(0, 8000)
            .mapToObj(i -> "172.16.%d.%d/32".formatted(i / 250, i % 250))
            .toArray(String[]::new);

    assertNoWrites(
        () -> {
          kube.create(aService("web").from(ranges));
          cluster.runSeconds(1);
        });
    assertThat(failure()).contains("8000 source ranges");

    edit("web", web -> web.from("172.16.0.0/16"));
    assertThat(condition("web")).isEqualTo("True Ready");
  }

  @Test
  void aVipWithSecurityGroupsOfItsOwnIsSentNoRange() {
    var group = text(neutron("security-groups", "{'security_group':{'name':'vip'}}"), "id");
    var shared =
        byHand(
            "POST",
            "loadbalancers",
            "{'loadbalancer':{'vip_subnet_id':'%s','vip_sg_ids':['%s'],'tags':['occm_share_default']}}"
                .formatted(ids.privateSubnetId(), group));
    floatingIp(text(shared, "vip_port_id"), "mine");

    create(aService("web").with("load-balancer-id", text(shared, "id")));

    assertThat(condition("web")).isEqualTo("True Ready");
    assertConverged();
  }

  @Test
  void nodesWithStatelessGroupsGetAStatelessOneAndAMixIsNamed() {
    cluster.configure("manage-security-groups=true");
    var stateless =
        text(
            neutron("security-groups", "{'security_group':{'name':'nodes','stateful':false}}"),
            "id");
    Consumer<Server> makeStateless =
        server ->
            cloud
                .tenant()
                .put(
                    NETWORK,
                    "ports/" + text(port(server), "id"),
                    "{\"port\":{\"security_groups\":[\"%s\"]}}".formatted(stateless));
    List.of(a, b).forEach(makeStateless);

    create(aService("web"));

    assertThat(strings(port(a), "security_groups")).hasSize(2);
    assertServes("web");

    var c = cluster.addNode("c");
    settle();
    assertThat(condition("web")).isEqualTo("False SecurityGroupKindsMixed");

    makeStateless.accept(c);
    cluster.runSeconds(DRIFT_CHECK);
    assertServes("web");
  }
}
