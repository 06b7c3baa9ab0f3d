package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a tenant can learn before it creates a load balancer, and the limits on a create. */
class BalancerLimitsContractTest extends OctaviaContract {
  @BeforeAll
  void createDualStackNetwork() {
    create("network", "network", "{'name':'$run'}");
    create(
        "six",
        "subnet",
        "{'network_id':'$network','cidr':'fd00:240::/64','ip_version':6,'enable_dhcp':false}");
    create(
        "subnet",
        "subnet",
        "{'network_id':'$network','cidr':'192.168.240.0/24','ip_version':4,'enable_dhcp':false}");
  }

  @Test
  void aNetworkWithBothFamiliesGivesAnIpv4VipOfTheDefaultProvider() {
    var created = createBalancer("dual", "'vip_network_id':'$network'");

    assertHas(created, "{'vip_subnet_id':'$subnet'}");
    assertThat(
            portsLeftByRefusal(
                "'vip_subnet_id':'$subnet','vip_address':'192.168.99.8'",
                500,
                "Provider '" + text(created, "provider") + "' reports error"))
        .as("a create that cannot succeed names the default provider, and leaves nothing")
        .isEmpty();
  }

  @Test
  void theListOfProvidersDoesNotMarkTheDefault() {
    assertThat(read("providers"))
        .isNotEmpty()
        .allSatisfy(each -> assertThat(each.propertyNames()).containsOnly("name", "description"));
  }

  @Test
  void anUnknownFlavorOrZoneIsNotFound() {
    get(LOAD_BALANCER, "lbaas/flavors/$absent").expectFault(404, fill("Flavor $absent not found"));
    get(LOAD_BALANCER, "lbaas/availabilityzones/$run").expectFault(404, fill("$run not found"));
    assertThat(read("flavors?name=$run")).isEmpty();
    assertThat(read("availabilityzones?name=$run")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"quotas/$project", "quotas/$project/default"})
  void octaviaShowsLimitsWithoutUsage(String path) {
    var quota = read(path);

    assertThat(quota.propertyNames())
        .containsOnly(
            "load_balancer", "listener", "pool", "member", "health_monitor", "l7policy", "l7rule");
    assertThat(quota).allMatch(JsonNode::isInt);
  }

  @Test
  void neutronShowsUsageToo() {
    assertThat(get(NETWORK, "quotas/$project/default").expect(200).path("port").isInt()).isTrue();
    var subnets = get(NETWORK, "quotas/$project/details").expect(200).path("subnet");
    assertThat(subnets.propertyNames()).containsOnly("limit", "used", "reserved");
    assertThat(subnets.path("used").intValue()).isGreaterThanOrEqualTo(2);
  }

  @Test
  void aBodyOverTheLimitIsRefused() {
    assumeTrue(hasVersion(28), "Octavia limits bodies from release 14");
    var path = url(LOAD_BALANCER, "lbaas/loadbalancers");
    var body = "{\"loadbalancer\":{}}";
    var largest = body + " ".repeat(114_688 - body.length());

    send("POST", path, largest).expectFault(400, "VIP must contain one of");
    var answer = send("POST", path, largest + " ");
    assertThat(answer.status()).isEqualTo(413);
    assertThat(text(answer.json(), "message")).as(answer.raw()).contains("Request is too large");
  }

  @Test
  void aVipWithItsOwnGroupsRefusesRanges() {
    assumeTrue(hasVersion(29), "needs vip_sg_ids");
    create("group", "security_group", "{'name':'$run'}");
    createBalancer("lb", "'vip_subnet_id':'$subnet','vip_sg_ids':['$group']");
    assertHas(settled("lb"), "{'vip_sg_ids':['$group']}");
    var listener = "'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':80,'allowed_cidrs':";

    post(LOAD_BALANCER, "lbaas/listeners", "{'listener':{" + listener + "['0.0.0.0/0']}}")
        .expectFault(400, "Allowed CIDRs are not allowed");
    add("open", "listener", listener + "[]");
  }

  @Test
  void anAbandonedVipPortHasNothingOfTheRequestButItsAddress() {
    var left =
        portsLeftByRefusal(
            "'description':'d','tags':['t'],'vip_subnet_id':'$subnet','vip_address':'192.168.240.200','listeners':[{'protocol':'TCP','protocol_port':80,'allowed_cidrs':['::/0']}]",
            400,
            "IP version incompatible");

    assertThat(left).hasSize(1);
    var port = left.getFirst();
    values.put("lost", text(port, "device_id").replaceFirst("^lb-", ""));
    remember("default", get(NETWORK, "security-groups?name=default").expect(200).path(0));
    assertHas(
        port,
        "{'name':'octavia-lb-$lost','device_id':'lb-$lost','device_owner':'Octavia','description':'','tags':[],'admin_state_up':false,'security_groups':['$default'],'fixed_ips':[{'subnet_id':'$subnet','ip_address':'192.168.240.200'}]}");
    assertThat(text(port, "created_at")).matches("[0-9-]{10}T[0-9:]{8}Z");
    get(LOAD_BALANCER, "lbaas/loadbalancers/$lost").expect(404);
  }

  @Test
  void aPoolWithTlsFailsASingleCallCreate() {
    assertThat(
            portsLeftByRefusal(
                "'vip_subnet_id':'$subnet','listeners':[{'protocol':'HTTP','protocol_port':80,'default_pool':{'name':'p','protocol':'HTTP','lb_algorithm':'ROUND_ROBIN','tls_enabled':true}}]",
                500,
                "tls_ciphers"))
        .hasSize(1);
  }

  @Test
  void aClientCannotChooseTheId() {
    assertThat(
            portsLeftByRefusal(
                "'id':'$absent','vip_subnet_id':'$subnet'", 400, "Unknown attribute"))
        .isEmpty();
  }

  @Test
  void aRefusedCreateOnTheTenantsPortLeavesNoOther() {
    create("port", "port", "{'network_id':'$network','fixed_ips':[{'subnet_id':'$subnet'}]}");

    assertThat(
            portsLeftByRefusal(
                "'vip_port_id':'$port','listeners':[{'protocol':'TCP','protocol_port':80,'allowed_cidrs':['::/0']}]",
                400,
                "IP version incompatible"))
        .isEmpty();
    assertHas(get(NETWORK, "ports/$port").expect(200), "{'device_id':''}");
  }
}
