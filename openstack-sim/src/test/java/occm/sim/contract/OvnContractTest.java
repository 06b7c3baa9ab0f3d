package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OvnContractTest extends OctaviaContract {
  private static final String POOL = "'protocol':'TCP','lb_algorithm':'SOURCE_IP_PORT'";
  private static final String OVN = "'provider':'ovn','vip_subnet_id':'$subnet'";

  @BeforeAll
  void createOvnBalancer() {
    assumeTrue(column(read("providers"), "name").contains("ovn"), "needs the ovn provider");
    createNetwork();
    createBalancer("lb", OVN);
    settled("lb");
    add("tcp", "listener", "'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':80");
    add("pool", "pool", "'listener_id':'$tcp'," + POOL);
    add("udp", "pool", "'loadbalancer_id':'$lb','protocol':'UDP','lb_algorithm':'SOURCE_IP_PORT'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'HTTP','protocol_port':90}} | 501 | does not support HTTP protocol
          POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'HTTPS','protocol_port':90}} | 501 | does not support HTTPS protocol
          PUT  | listeners/$tcp | {'listener':{'allowed_cidrs':['0.0.0.0/0']}} | 501 | does not support allowed_cidrs
          POST | pools | {'pool':{'loadbalancer_id':'$lb','protocol':'PROXY','lb_algorithm':'SOURCE_IP_PORT'}} | 501 | does not support PROXY protocol
          POST | pools | {'pool':{'loadbalancer_id':'$lb','protocol':'PROXYV2','lb_algorithm':'SOURCE_IP_PORT'}} | 501 | does not support PROXYV2 protocol
          PUT  | pools/$pool | {'pool':{'lb_algorithm':'ROUND_ROBIN'}} | 501 | does not support ROUND_ROBIN algorithm
          PUT  | pools/$pool | {'pool':{'lb_algorithm':'SOURCE_IP'}} | 501 | does not support SOURCE_IP algorithm
          PUT  | pools/$pool | {'pool':{'session_persistence':{'type':'HTTP_COOKIE'}}} | 500 | Provider 'ovn' reports error
          POST | pools | {'pool':{'loadbalancer_id':'$lb','protocol':'TCP','lb_algorithm':'SOURCE_IP_PORT','session_persistence':{'type':'SOURCE_IP','persistence_timeout':60}}} | 400 | only for UDP and SCTP
          POST | healthmonitors | {'healthmonitor':{'pool_id':'$pool','type':'HTTP','delay':5,'timeout':3,'max_retries':1}} | 501 | does not support HTTP health monitor
          POST | healthmonitors | {'healthmonitor':{'pool_id':'$udp','type':'SCTP','delay':5,'timeout':3,'max_retries':1}} | 501 | does not support SCTP health monitor
          PUT  | pools/$pool/members | {'members':[{'address':'192.168.240.50','protocol_port':1,'monitor_port':2}]} | 501 | monitor
          PUT  | pools/$pool/members | {'members':[{'address':'fd00::5','protocol_port':1,'subnet_id':'$subnet'}]} | 501 | mixing IPv4/IPv6
          PUT  | pools/$pool/members | {'members':[{'address':'192.168.241.50','protocol_port':1}]} | 501 | Subnet is required
          """)
  void whatOvnCannotDoIsRefused(String method, String path, String body, int status, String words) {
    var answer = send(method, url(LOAD_BALANCER, "lbaas/" + path), json(body).toString());
    settled("lb");
    answer.expectFault(status, words);
  }

  @Test
  void timeoutsAndLimitsAreAccepted() {
    var fields = "'timeout_client_data':1,'connection_limit':2";
    assertHas(
        update("tcp", "listener", fields + ",'allowed_cidrs':[]"),
        "{'provisioning_status':'ACTIVE'," + fields + "}");
  }

  @Test
  void aRefusedCreateLeaksAPortThatOnlyItsNameTiesToOctavia() {
    var left =
        portsLeftByRefusal(
            OVN + ",'pools':[{'name':'p','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'}]",
            501,
            "does not support ROUND_ROBIN algorithm");

    assertThat(left).hasSize(1);
    assertThat(text(left.getFirst(), "name")).matches("ovn-lb-vip-[0-9a-f-]{36}");
    assertHas(
        left.getFirst(),
        "{'device_id':'','device_owner':'','description':'','admin_state_up':true,'project_id':'$project'}");
  }

  @Test
  void theVipPortGoesWithItsLoadBalancer() {
    values.put("vip", text(createBalancer("short", OVN), "vip_port_id"));
    settled("short");
    assertHas(get(NETWORK, "ports/$vip").expect(200), "{'name':'ovn-lb-vip-$short'}");
    remove("short");
    get(NETWORK, "ports/$vip").expect(404);
  }

  @Test
  void aPortThatTheTenantBroughtIsRefusedAndKept() {
    create("port", "port", "{'network_id':'$network','name':'$run'}");

    assertThat(
            portsLeftByRefusal("'provider':'ovn','vip_port_id':'$port'", 500, "already allocated"))
        .isEmpty();
    assertHas(get(NETWORK, "ports/$port").expect(200), "{'name':'$run','device_id':''}");
  }

  @Test
  void anAdditiveBatchKeepsTheOtherMembers() {
    add("parts", "pool", "'loadbalancer_id':'$lb'," + POOL);
    setMembers("parts", "", 51);
    setMembers("parts", "?additive_only=true", 52);
    awaitMembers("parts", "192.168.240.51", "192.168.240.52");
    setMembers("parts", "", 52);
    awaitMembers("parts", "192.168.240.52");
  }

  @Test
  void aPoolInErrorRefusesItsMembersAndMonitorUntilItIsUpdated() {
    add("failed", "pool", "'loadbalancer_id':'$lb'," + POOL);
    setMembers("failed", "", 53);
    awaitMembers("failed", "192.168.240.53");
    remember("member", read("pools/$failed/members").path(0));
    failPool("failed");

    var members = "lbaas/pools/$failed/members";
    var member = "{'address':'192.168.240.54','protocol_port':1}";
    for (var answer :
        List.of(
            put(LOAD_BALANCER, members, "{'members':[" + member + "]}"),
            post(LOAD_BALANCER, members, "{'member':" + member + "}"),
            put(LOAD_BALANCER, members + "/$member", "{'member':{'weight':2}}"),
            delete(LOAD_BALANCER, members + "/$member"),
            post(
                LOAD_BALANCER,
                "lbaas/healthmonitors",
                "{'healthmonitor':{'pool_id':'$failed','type':'TCP','delay':5,'timeout':3,'max_retries':1}}"))) {
      answer.expectFault(409, fill("Pool $failed is immutable"));
    }

    assertHas(
        update("failed", "pool", "'admin_state_up':true"), "{'provisioning_status':'ACTIVE'}");
    setMembers("failed", "?additive_only=true", 54);
    awaitMembers("failed", "192.168.240.53", "192.168.240.54");
  }

  @Test
  void aPoolInErrorCanBeGivenToAListenerAndDeleted() {
    add("spare", "listener", "'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':81");
    add("doomed", "pool", "'loadbalancer_id':'$lb'," + POOL);
    failPool("doomed");

    assertHas(
        update("spare", "listener", "'default_pool_id':'$doomed'"),
        "{'default_pool_id':'$doomed'}");
    done(delete(LOAD_BALANCER, "lbaas/pools/$doomed"), 204);
    get(LOAD_BALANCER, "lbaas/pools/$doomed").expect(404);
  }

  @Test
  void aWriteToAnyMemberHidesThatAPoolFailed() {
    add("hidden", "pool", "'loadbalancer_id':'$lb'," + POOL);
    add("other", "pool", "'loadbalancer_id':'$lb'," + POOL);
    failPool("hidden");

    setMembers("other", "", 55);
    awaitMembers("other", "192.168.240.55");

    assertHas(read("pools/$hidden"), "{'provisioning_status':'ACTIVE'}");
  }

  @Test
  void persistenceLeavesThePoolActiveWhenAdminStateUpComesWithIt() {
    add("sticky", "pool", "'loadbalancer_id':'$lb'," + POOL);
    for (var persistence : List.of("{'type':'SOURCE_IP'}", "null")) {
      assertHas(
          update("sticky", "pool", "'admin_state_up':true,'session_persistence':" + persistence),
          "{'provisioning_status':'ACTIVE'}");
    }
  }

  @Test
  void onlyASingleCallCreateGivesATcpPoolAPersistenceTimeout() {
    var persistence = "'session_persistence':{'type':'SOURCE_IP','persistence_timeout':60}";
    remember(
        "timed",
        createBalancer("single", OVN + ",'pools':[{'name':'p'," + POOL + "," + persistence + "}]")
            .at("/pools/0"));
    await(
        "the pool is ACTIVE",
        () -> text(read("pools/$timed"), "provisioning_status").equals("ACTIVE"));

    assertHas(read("pools/$timed").path("session_persistence"), "{'persistence_timeout':60}");
    put(LOAD_BALANCER, "lbaas/pools/$timed", "{'pool':{" + persistence + "}}")
        .expectFault(400, "only for UDP");
  }

  /** The only way for a tenant to put a child in ERROR: persistence without admin_state_up. */
  private void failPool(String name) {
    assumeTrue(hasVersion(27), "needs session persistence on ovn");
    update(name, "pool", "'session_persistence':{'type':'SOURCE_IP'}");
    assertHas(read("pools?id=$" + name).path(0), "{'provisioning_status':'ERROR'}");
  }

  private void setMembers(String pool, String query, int host) {
    done(
        put(
            LOAD_BALANCER,
            "lbaas/pools/$" + pool + "/members" + query,
            "{'members':[{'address':'192.168.240."
                + host
                + "','protocol_port':1,'subnet_id':'$subnet'}]}"),
        202);
  }

  /**
   * The load balancer, and even a departing member, can be ACTIVE before ovn has finished a batch.
   */
  private void awaitMembers(String pool, String... addresses) {
    await(
        "the members are " + List.of(addresses),
        () -> {
          var members = read("pools/$" + pool + "/members");
          return Set.copyOf(column(members, "address")).equals(Set.of(addresses))
              && column(members, "provisioning_status").stream().allMatch("ACTIVE"::equals);
        });
  }
}
