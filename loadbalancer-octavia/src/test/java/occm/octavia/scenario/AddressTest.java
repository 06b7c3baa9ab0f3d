package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.INTERNAL;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest extends LoadBalancerScenario {
  private static final String ADDRESS = "floating_ip_address";

  /** An external network that the project can see into, with subnets of these names and tags. */
  private String externalNetwork(String... subnets) {
    var admin = cloud.admin();
    var id =
        text(
            admin.post(
                NETWORK, "networks", "{\"network\":{\"router:external\":true,\"shared\":true}}"),
            "network/id");
    for (int i = 0; i < subnets.length; i++) {
      var subnet =
          text(
              admin.post(
                  NETWORK,
                  "subnets",
                  "{\"subnet\":{\"network_id\":\"%s\",\"name\":\"%s\",\"ip_version\":4,\"cidr\":\"198.18.%d.0/24\"}}"
                      .formatted(id, subnets[i], i)),
              "subnet/id");
      admin.put(NETWORK, "subnets/" + subnet + "/tags", "{\"tags\":[\"tag%d\"]}".formatted(i));
    }
    cloud
        .tenant()
        .put(
            NETWORK,
            "routers/" + ids.routerId(),
            "{\"router\":{\"external_gateway_info\":{\"network_id\":\"%s\"}}}".formatted(id));
    return id;
  }

  @Test
  void theDetectedNetworkIsTheOneThatTheRouterReaches() {
    var reached = externalNetwork("only");

    create(aService("web"));

    assertThat(text(only("floatingips"), "floating_network_id")).isEqualTo(reached);
  }

  @ParameterizedTest
  @CsvSource({
    "floating-subnet, pub-*, 198.18.1.",
    "floating-subnet, '!~(lab|pub).*', 198.18.2.",
    "floating-subnet-tags, 'tag2,tag9', 198.18.2."
  })
  void patternsChooseTheFloatingSubnet(String annotation, String pattern, String prefix) {
    externalNetwork("lab", "pub-1", "edge");

    create(aService("web").with(annotation, pattern));

    assertThat(address("web")).startsWith(prefix);
    assertConverged();
  }

  @Test
  void aMalformedPatternFailsThatServiceAlone() {
    create(aService("bad").with("floating-subnet", "["));
    create(aService("web"));

    assertThat(failure()).contains("loadbalancer.openstack.org/floating-subnet is \"[\"", "a glob");
    assertThat(text(only("loadbalancers"), "name")).isEqualTo(WEB);
  }

  @Test
  void goingInternalAndBackMovesTheAddress() {
    create(aService("web"));

    edit("web", ServiceDraft::internal);
    assertThat(floatingIps()).isEmpty();
    assertThat(address("web")).isEqualTo(text(only("loadbalancers"), "vip_address"));

    edit("web", web -> web.without(INTERNAL));
    assertThat(address("web")).isEqualTo(text(only("floatingips"), ADDRESS));
    assertConverged();
  }

  @ParameterizedTest
  @ValueSource(strings = {"True", "TRUE", "yes", "1", " true"})
  void aNewServiceThatIsNotExactlyInternalIsRefused(String spelling) {
    assertNoWrites(() -> create(aService("web").with(INTERNAL, spelling)));

    assertThat(failure()).contains(INTERNAL, "true");
  }

  @Test
  void aRespeltInternalLeavesAnAddressThatServes() {
    create(aService("web"));

    assertNoWrites(() -> edit("web", web -> web.with(INTERNAL, "True")));

    assertThat(kube.message("LoadBalancerStillPublic")).contains(address("web"));
  }

  @Test
  void internalLbOverridesTheAnnotation() {
    cluster.configure("internal-lb=true");

    create(aService("web").with(INTERNAL, "false").at("10.0.7.7"));

    assertThat(address("web")).isEqualTo("10.0.7.7");
    assertThat(members()).hasSize(2);
  }

  @Test
  void aVipThatIsTakenIsRefusedPlainly() {
    assertNoWrites(() -> create(aService("web").internal().at(a.address())));

    assertThat(failure()).contains("spec.loadBalancerIP", "a free address in 10.0.0.0/20");
  }

  @Test
  void aGivenPortIsTheVipAndOutlivesTheService() {
    var port = neutron("ports", "{'port':{'network_id':'%s'}}".formatted(ids.privateNetworkId()));
    create(aService("web").with("port-id", text(port, "id")));
    assertThat(text(only("floatingips"), "port_id")).isEqualTo(text(port, "id"));

    delete("web");

    assertNothingLeft();
    assertThat(cloud.tenant().list(NETWORK, "ports?id=" + text(port, "id"))).hasSize(1);
  }

  @Test
  void aGivenPortKeepsItsFloatingIpThroughARecreateAndLosesItWithTheService() {
    create(
        aService("web")
            .with(
                "port-id",
                text(
                    neutron(
                        "ports", "{'port':{'network_id':'%s'}}".formatted(ids.privateNetworkId())),
                    "id")));
    var before = List.of(idOf("web"), address("web"));

    edit("web", web -> web.with("recreate", idOf("web")));
    assertThat(idOf("web")).isNotEqualTo(before.getFirst());
    assertThat(address("web")).isEqualTo(before.getLast());

    byHand("DELETE", "loadbalancers/" + idOf("web") + "?cascade=true", "");
    delete("web");
    assertNothingLeft();
  }

  @Test
  void anIpv6ServicePublishesItsVip() {
    create(aService("web").ipv6());

    assertThat(address("web")).startsWith("fd00:10:");
    assertThat(strings(only("listeners"), "allowed_cidrs")).containsExactly("::/0");
    assertThat(kube.reasons()).contains("LoadBalancerFloatingIPSkipped");
  }

  @ParameterizedTest
  @CsvSource({
    "hostname, web.example.com, web.example.com",
    "proxy-protocol, true, ADDRESS.nip.io",
    "proxy-protocol, false, ADDRESS"
  })
  void aHostNameMayStandForTheAddress(String annotation, String value, String published) {
    cluster.configure("enable-ingress-hostname=true");

    create(aService("web").with(annotation, value));

    assertThat(address("web"))
        .isEqualTo(published.replace("ADDRESS", text(only("floatingips"), ADDRESS)));
  }

  @Test
  void anIpv6HostNameHasDashesForColons() {
    cluster.configure("enable-ingress-hostname=true");

    create(aService("web").ipv6().with("proxy-protocol", "true"));

    assertThat(address("web")).matches("fd00-10-[0-9a-f-]+\\.nip\\.io");
    assertConverged();
  }

  @Test
  void aUsersFloatingIpIsBorrowedAndGivenBack() {
    var borrowed = text(floatingIp("", "mine"), ADDRESS);
    create(aService("web").at(borrowed));
    assertThat(address("web")).isEqualTo(borrowed);

    delete("web");

    assertThat(rows(floatingIps(), ADDRESS, "port_id")).containsExactly(borrowed);
    assertThat(strings(only("floatingips"), "tags")).containsExactly("occm_namespace_default");
  }

  @Test
  void aFloatingIpOnAnotherPortIsNeverMoved() {
    var taken = floatingIp(a.portIds().getFirst(), "");

    create(aService("web").at(text(taken, ADDRESS)));

    assertThat(text(only("floatingips"), "port_id")).isEqualTo(a.portIds().getFirst());
    assertThat(failure())
        .contains("is attached to another port")
        .doesNotContain(a.portIds().getFirst());
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "True", "forever"})
  void aKeptFloatingIpOutlivesItsServiceAndTheNext(String keep) {
    create(aService("web"));
    var kept = address("web");
    edit("web", web -> web.with("keep-floatingip", keep));
    delete("web");

    for (var name : List.of("web", "other")) {
      create(aService(name).at(kept));
      assertThat(address(name)).isEqualTo(kept);
      delete(name);
    }

    assertThat(strings(only("floatingips"), "tags")).contains("occm_keep");
  }

  @Test
  void aServiceCanLiftItsOwnKeep() {
    create(aService("web").with("keep-floatingip", "true"));

    edit("web", web -> web.without("keep-floatingip"));
    delete("web");

    assertNothingLeft();
  }

  @Test
  void aNewLoadBalancerIpIsReportedUntilARecreateIsAskedFor() {
    create(aService("web"));
    var wanted = text(floatingIp("", ""), ADDRESS);

    assertNoWrites(() -> edit("web", web -> web.at(wanted)));
    assertThat(kube.message("LoadBalancerChangeNeedsRecreate"))
        .contains("spec.loadBalancerIP asks for " + wanted);

    edit("web", web -> web.with("recreate", idOf("web")));
    assertThat(rows(floatingIps(), ADDRESS)).containsExactly(wanted);
    assertThat(address("web")).isEqualTo(wanted);
  }

  @Test
  void aCloudWithoutRoutersGetsTheVipPublished() {
    cloud.settings().extension("router", false);

    create(aService("web"));

    assertThat(address("web")).startsWith("10.0.");
    assertThat(kube.reasons()).contains("LoadBalancerForcedInternal");
  }
}
