package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DualStackContractTest extends OctaviaContract {
  @BeforeAll
  void createSubnets() {
    assumeTrue(hasVersion(26), "needs additional VIPs");
    createNetwork();
    create(
        "six",
        "subnet",
        "{'network_id':'$network','cidr':'fd00:240::/64','ip_version':6,'enable_dhcp':false}");
    create("other", "network", "{'name':'$run'}");
    create(
        "slaac",
        "subnet",
        "{'network_id':'$other','cidr':'fd00:241::/64','ip_version':6,'ipv6_address_mode':'slaac','ipv6_ra_mode':'slaac'}");
  }

  @ParameterizedTest
  @CsvSource({"amphora, ROUND_ROBIN, 1", "ovn, SOURCE_IP_PORT, 2"})
  void aLoadBalancerHasAnAddressOfEachFamily(String provider, String algorithm, int ports) {
    assumeTrue(column(read("providers"), "name").contains(provider), "needs " + provider);
    createBalancer(
        "lb",
        "'provider':'"
            + provider
            + "','vip_subnet_id':'$subnet','additional_vips':[{'subnet_id':'$six','ip_address':'fd00:240::77'}]");
    assertHas(
        settled("lb").at("/additional_vips/0"), "{'subnet_id':'$six','ip_address':'fd00:240::77'}");
    assertThat(vipPorts()).isEqualTo(ports);

    var ranges = provider.equals("ovn") ? "" : ",'allowed_cidrs':['192.0.2.0/24','2001:db8::/32']";
    add("udp", "listener", "'loadbalancer_id':'$lb','protocol':'UDP','protocol_port':53" + ranges);
    add("pool", "pool", "'listener_id':'$udp','protocol':'UDP','lb_algorithm':'" + algorithm + "'");
    done(
        put(
            LOAD_BALANCER,
            "lbaas/pools/$pool/members",
            "{'members':[{'address':'192.168.240.9','protocol_port':53,'subnet_id':'$subnet'},{'address':'fd00:240::9','protocol_port':53,'subnet_id':'$six'}]}"),
        202);
    assertThat(read("pools/$pool/members")).hasSize(2);

    remove("lb");
    await("the ports are gone", () -> vipPorts() == 0);
  }

  @Test
  void allVipsAreOnOneNetworkAndOnDifferentSubnets() {
    portsLeftByRefusal(
        "'vip_subnet_id':'$subnet','additional_vips':[{'subnet_id':'$slaac'}]",
        400,
        "same network");
    portsLeftByRefusal(
        "'vip_subnet_id':'$subnet','additional_vips':[{'subnet_id':'$subnet'}]",
        400,
        "Duplicate VIP subnet");
  }

  @Test
  void anAutoconfiguredAddressCannotBeChosen() {
    post(
            NETWORK,
            "ports",
            "{'port':{'network_id':'$other','fixed_ips':[{'subnet_id':'$slaac','ip_address':'fd00:241::7'}]}}")
        .expectNeutronError(400, "AllocationOnAutoAddressSubnet");
  }

  private long vipPorts() {
    return column(get(NETWORK, "ports?network_id=$network").expect(200), "name").stream()
        .filter(name -> name.endsWith(values.get("lb")))
        .count();
  }
}
