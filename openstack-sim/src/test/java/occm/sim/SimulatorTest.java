package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occm.sim.http.Request;
import occm.sim.http.Service;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SimulatorTest extends InProcess {
  @Test
  void theSameSeedGivesTheSameCloud() {
    assertThat(history(7)).isEqualTo(history(7)).isNotEqualTo(history(8));
  }

  @Test
  void aRestoredSnapshotIsTheSameCloudAndKeepsItsAddressesTaken() {
    var server = cloud.servers().add("a");
    newBalancer(
        """
        'listeners':[{'protocol':'TCP','protocol_port':80,'default_pool':{
          'name':'p','protocol':'TCP','lb_algorithm':'ROUND_ROBIN',
          'members':[{'address':'10.0.0.9','protocol_port':1}],
          'healthmonitor':{'type':'TCP','delay':1,'timeout':1,'max_retries':1}}}]""");
    var snapshot = cloud.snapshot();
    var copy = new Simulator(InstantSource.system(), 2);

    copy.restore(snapshot);

    assertThat(snapshot.at("/loadbalancers/0/pools/0/members")).hasSize(1);
    assertThat(copy.snapshot()).isEqualTo(snapshot);
    var port =
        copy.tenant(ids.projectId())
            .post(NETWORK, "ports", object("port", object("network_id", ids.privateNetworkId())));
    assertThat(port.at("/port/fixed_ips/0/ip_address").asString())
        .isNotIn(server.address(), snapshot.at("/loadbalancers/0/vip_address").asString());
  }

  private static JsonNode history(long seed) {
    var cloud = new Simulator(InstantSource.fixed(Instant.EPOCH), seed);
    cloud.servers().add("a");
    cloud
        .tenant()
        .post(
            LOAD_BALANCER,
            "lbaas/loadbalancers",
            object("loadbalancer", object("vip_network_id", cloud.topology().privateNetworkId())));
    return cloud.snapshot();
  }

  @Test
  void whatTheControlsReturnIsACopy() {
    var before = cloud.snapshot();
    cloud.snapshot().at("/networks/0").asObject().put("name", "changed");
    cloud
        .tenant()
        .get(NETWORK, "networks/" + ids.privateNetworkId())
        .path("network")
        .asObject()
        .put("name", "changed");
    assertThat(cloud.snapshot()).isEqualTo(before);
  }

  @Test
  void aServerHasItsAddressesInTheOrderOfItsNetworks() {
    assertThat(cloud.servers().add("a", ids.storageNetworkId(), ids.privateNetworkId()).addresses())
        .containsExactly("10.1.0.2", "10.0.0.2", "fd00:10::2");
  }

  @ParameterizedTest
  @CsvSource({
    "COMPUTE, servers/detail?name=w, servers",
    "NETWORK, ports?device_owner=compute:nova, ports",
    "LOAD_BALANCER, lbaas/loadbalancers, loadbalancers"
  })
  void followingNextLinksYieldsEveryItemOnce(Service service, String path, String key) {
    for (int i = 0; i < 6; i++) {
      cloud.servers().add("w" + i);
      createBalancer("");
    }
    cloud.settings().pageSize(3);
    var sizes = new ArrayList<Integer>();
    var seen = new HashSet<String>();
    var page = Optional.of(body(get(service, path)));
    while (page.isPresent()) {
      sizes.add(page.get().path(key).size());
      page.get().path(key).forEach(item -> seen.add(text(item, "id")));
      page =
          items(page.get(), key + "_links").stream()
              .filter(link -> text(link, "rel").equals("next"))
              .findFirst()
              .map(link -> body(call("GET", text(link, "href"), "")));
    }
    assertThat(sizes).containsExactly(3, 3, 0);
    assertThat(seen).hasSize(6);
    assertThat(cloud.tenant().list(service, path)).hasSize(6);
  }

  @Test
  void concurrentCallersGetDistinctAddresses() {
    var addresses =
        IntStream.range(0, 200)
            .parallel()
            .mapToObj(_ -> body(createBalancer("")).at("/loadbalancer/vip_address").stringValue());
    assertThat(addresses).hasSize(200).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"extraroute-atomic, /add_extraroutes, 404", "extraroute, '', 400"})
  void anExtensionThatIsOffIsNeitherListedNorServed(String alias, String action, int status) {
    cloud.settings().extension(alias, false);
    assertThat(body(get(NETWORK, "extensions")).findValuesAsString("alias")).doesNotContain(alias);
    assertThat(
            call("PUT", NETWORK, "routers/" + ids.routerId() + action, "{'router':{'routes':[]}}")
                .status())
        .isEqualTo(status);
  }

  @Test
  void aFullQuotaRefusesUntilSomethingGoes() {
    cloud.settings().quota(Quota.FLOATING_IPS, 1);
    var request = "{'floatingip':{'floating_network_id':'" + ids.publicNetworkId() + "'}}";
    var first = body(call("POST", NETWORK, "floatingips", request)).path("floatingip");
    assertThat(
            body(call("POST", NETWORK, "floatingips", request))
                .at("/NeutronError/type")
                .stringValue())
        .isEqualTo("OverQuota");
    cloud.tenant().delete(NETWORK, "floatingips/" + text(first, "id"));
    assertThat(
            body(call("POST", NETWORK, "floatingips", request))
                .at("/floatingip/floating_ip_address")
                .stringValue())
        .isNotEqualTo(text(first, "floating_ip_address"));
  }

  @Test
  void policyMayLetATenantChooseAFloatingAddress() {
    cloud.settings().tenantsChooseFloatingAddresses(true);
    var request =
        "{'floatingip':{'floating_network_id':'"
            + ids.publicNetworkId()
            + "','floating_ip_address':'203.0.113.99'}}";
    assertThat(
            body(call("POST", NETWORK, "floatingips", request))
                .at("/floatingip/floating_ip_address")
                .stringValue())
        .isEqualTo("203.0.113.99");
    assertThat(call("POST", NETWORK, "floatingips", request).status()).isEqualTo(409);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"port\":7}", "{\"port\":{\"network_id\":7}}"})
  void aMalformedBodyIsABadRequest(String body) {
    var request =
        new Request(
            "POST",
            URI.create(cloud.url() + "/network/v2.0/ports"),
            Map.of("X-Auth-Token", token),
            body.getBytes(UTF_8));
    assertThat(cloud.handle(request).status()).isEqualTo(400);
  }
}
