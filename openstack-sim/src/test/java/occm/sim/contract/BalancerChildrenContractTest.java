package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BalancerChildrenContractTest extends OctaviaContract {
  @BeforeAll
  void createChildren() {
    createNetwork();
    createBalancer("lb", "'vip_subnet_id':'$subnet'");
    settled("lb");
    add("tcp", "listener", "'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':80");
    add("udp", "listener", "'loadbalancer_id':'$lb','protocol':'UDP','protocol_port':80");
    add("pool", "pool", "'listener_id':'$tcp','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'");
    add("udpPool", "pool", "'loadbalancer_id':'$lb','protocol':'UDP','lb_algorithm':'ROUND_ROBIN'");
    add(
        "dns",
        "listener",
        "'loadbalancer_id':'$lb','protocol':'UDP','protocol_port':53,'default_pool_id':'$udpPool'");
    add(
        "monitor",
        "healthmonitor",
        "'pool_id':'$pool','type':'HTTP','delay':5,'timeout':3,'max_retries':1");
    done(
        post(
            LOAD_BALANCER,
            "lbaas/pools/$pool/members",
            "{'member':{'address':'192.168.240.50','protocol_port':30000}}"),
        201);
  }

  @Test
  void omittedFieldsGetTheirDefaults() {
    assertHas(
        read("listeners/$tcp"),
        "{'name':'','connection_limit':-1,'allowed_cidrs':null,'insert_headers':{},'default_tls_container_ref':null,'tags':[],'admin_state_up':true,'timeout_client_data':50000,'timeout_member_connect':5000,'timeout_member_data':50000,'timeout_tcp_inspect':0}");
    assertHas(
        read("pools/$pool"), "{'session_persistence':null,'tags':[],'project_id':'$project'}");
    assertHas(
        read("healthmonitors/$monitor"),
        "{'http_method':'GET','url_path':'/','expected_codes':'200','max_retries_down':3}");
    assertHas(
        read("pools/$pool/members").path(0),
        "{'name':'','weight':1,'backup':false,'admin_state_up':true,'subnet_id':null,'monitor_port':null,'monitor_address':null}");
  }

  @Test
  void aListenerIsEditedInPlace() {
    add(
        "http",
        "listener",
        "'loadbalancer_id':'$lb','protocol':'HTTP','protocol_port':81,'insert_headers':{'X-Forwarded-For':'true'},'allowed_cidrs':['10.0.0.0/8'],'timeout_client_data':1000");
    assertHas(
        update("http", "listener", "'connection_limit':5,'tags':['t']"),
        "{'connection_limit':5,'tags':['t'],'allowed_cidrs':['10.0.0.0/8'],'insert_headers':{'X-Forwarded-For':'true'}}");
    assertHas(
        update("http", "listener", "'allowed_cidrs':['192.0.2.7/24']"),
        "{'allowed_cidrs':['192.0.2.0/24']}");
    assertHas(
        update(
            "http",
            "listener",
            "'allowed_cidrs':[],'insert_headers':{},'timeout_client_data':null"),
        "{'allowed_cidrs':null,'insert_headers':{},'timeout_client_data':50000}");
  }

  @Test
  void aPoolIsEditedInPlace() {
    var sticky =
        update(
            "udpPool",
            "pool",
            "'lb_algorithm':'SOURCE_IP','session_persistence':{'type':'SOURCE_IP'}");
    assertHas(sticky, "{'lb_algorithm':'SOURCE_IP'}");
    assertHas(sticky.path("session_persistence"), "{'type':'SOURCE_IP','cookie_name':null}");
    assertHas(
        update("udpPool", "pool", "'session_persistence':null"), "{'session_persistence':null}");
  }

  @Test
  void aPoolOutlivesItsListenerAndTakesItsMonitorAlong() {
    add("gone", "listener", "'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':82");
    add("orphan", "pool", "'listener_id':'$gone','protocol':'PROXY','lb_algorithm':'ROUND_ROBIN'");
    add(
        "probe",
        "healthmonitor",
        "'pool_id':'$orphan','type':'TCP','delay':3,'timeout':5,'max_retries':1");
    assertHas(
        update("probe", "healthmonitor", "'delay':9,'name':'n'"),
        "{'delay':9,'timeout':5,'name':'n'}");
    done(delete(LOAD_BALANCER, "lbaas/listeners/$gone"), 204);
    assertHas(read("pools/$orphan"), "{'listeners':[]}");

    add(
        "heir",
        "listener",
        "'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':82,'default_pool_id':'$orphan'");
    done(delete(LOAD_BALANCER, "lbaas/pools/$orphan"), 204);
    assertHas(read("listeners/$heir"), "{'default_pool_id':null}");
    get(LOAD_BALANCER, "lbaas/healthmonitors/$probe").expect(404);
  }

  @Test
  void aBatchKeepsIdsAndResetsWhatItOmits() {
    add("batch", "pool", "'loadbalancer_id':'$lb','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'");
    var path = "lbaas/pools/$batch/members";
    var first = "'address':'192.168.240.51','protocol_port':1";
    done(
        put(
            LOAD_BALANCER,
            path,
            "{'members':[{"
                + first
                + ",'name':'n','subnet_id':'$subnet','weight':7,'backup':true,'admin_state_up':false,'monitor_port':9,'monitor_address':'192.168.240.9','tags':['t']},{'address':'192.168.240.52','protocol_port':1}]}"),
        202);
    remember("kept", read("pools/$batch/members?name=n").path(0));

    done(put(LOAD_BALANCER, path, "{'members':[{" + first + "}]}"), 202);
    assertThat(read("pools/$batch/members")).hasSize(1);
    assertHas(
        read("pools/$batch/members/$kept"),
        "{'name':'n','subnet_id':'$subnet','tags':['t'],'weight':1,'backup':false,'admin_state_up':true,'monitor_port':null,'monitor_address':null}");

    done(
        put(
            LOAD_BALANCER,
            path + "?additive_only=true",
            "{'members':[{'address':'192.168.240.53','protocol_port':1}]}"),
        202);
    assertThat(column(read("pools/$batch/members"), "address"))
        .containsExactlyInAnyOrder("192.168.240.51", "192.168.240.53");
    assertHas(
        done(put(LOAD_BALANCER, path + "/$kept", "{'member':{'weight':3}}"), 200), "{'weight':3}");
    done(delete(LOAD_BALANCER, path + "/$kept"), 204);
    get(LOAD_BALANCER, path + "/$kept").expectFault(404, fill("Member $kept not found."));
    done(put(LOAD_BALANCER, path, "{'members':[]}"), 202);
    assertHas(read("pools/$batch"), "{'members':[]}");
  }

  @Test
  void aBatchMayNotNameAMemberThatStaysTwice() {
    assumeTrue(hasVersion(29), "older releases accept it, and stay pending for good");
    var member = "{'address':'192.168.240.50','protocol_port':30000}";

    put(LOAD_BALANCER, "lbaas/pools/$pool/members", "{'members':[" + member + "," + member + "]}")
        .expectFault(400, "updated only once");
  }

  @Test
  void aBatchChangesTheSubnetOfAMemberThatStays() {
    create(
        "other",
        "subnet",
        "{'network_id':'$network','cidr':'192.168.241.0/24','ip_version':4,'enable_dhcp':false}");
    add("moved", "pool", "'loadbalancer_id':'$lb','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'");
    for (var subnet : List.of("$other", "$subnet")) {
      done(
          put(
              LOAD_BALANCER,
              "lbaas/pools/$moved/members",
              "{'members':[{'address':'192.168.240.51','protocol_port':1,'subnet_id':'"
                  + subnet
                  + "'}]}"),
          202);
      assertHas(read("pools/$moved/members").path(0), "{'subnet_id':'" + subnet + "'}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':80}} | 409 | already using
      POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'HTTP','protocol_port':80}} | 409 | already using
      POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':0}} | 400 | protocol_port
      POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'TERMINATED_HTTPS','protocol_port':443}} | 400 | certificate container reference must be provided
      POST | listeners | {'listener':{'loadbalancer_id':'$lb','protocol':'TCP','protocol_port':90,'insert_headers':{'X-Forwarded-For':'true'}}} | 400 | not a valid option
      POST | listeners | {'listener':{'loadbalancer_id':'$absent','protocol':'TCP','protocol_port':90}} | 404 | not found
      PUT  | listeners/$tcp | {'listener':{'allowed_cidrs':['::/0']}} | 400 | IP version incompatible
      PUT  | listeners/$tcp | {'listener':{'protocol_port':90}} | 400 | Unknown attribute
      PUT  | listeners/$tcp | {'listener':{'connection_limit':-2}} | 400 | connection_limit
      PUT  | listeners/$tcp | {'listener':{'default_pool_id':'$udpPool'}} | 400 | pool protocol 'UDP' is invalid
      POST | pools | {'pool':{'listener_id':'$tcp','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'}} | 409 | already has a default pool
      POST | pools | {'pool':{'listener_id':'$udp','protocol':'PROXY','lb_algorithm':'ROUND_ROBIN'}} | 400 | pool protocol 'PROXY' is invalid
      POST | pools | {'pool':{'protocol':'TCP','lb_algorithm':'ROUND_ROBIN'}} | 400 | Must provide at least one of
      POST | pools | {'pool':{'loadbalancer_id':'$lb','protocol':'TCP','lb_algorithm':'SOURCE_IP_PORT'}} | 501 | does not support SOURCE_IP_PORT
      PUT  | pools/$pool | {'pool':{'lb_algorithm':'RANDOM'}} | 400 | lb_algorithm
      PUT  | pools/$pool | {'pool':{'protocol':'HTTP'}} | 400 | Unknown attribute
      POST | pools/$pool/members | {'member':{'address':'192.168.240.50','protocol_port':30000}} | 409 | already using ip
      POST | pools/$pool/members | {'member':{'address':'192.168.240.60','protocol_port':1,'subnet_id':'$absent'}} | 400 | Subnet $absent not found
      POST | pools/$pool/members | {'member':{'address':'node-1','protocol_port':1}} | 400 | address
      POST | pools/$udpPool/members | {'member':{'address':'fd00::5','protocol_port':1}} | 501 | mixing IPv4 and IPv6
      PUT  | pools/$udpPool/members | {'members':[{'address':'192.168.240.60','protocol_port':1},{'address':'192.168.240.60','protocol_port':1}]} | 409 | already using ip
      POST | healthmonitors | {'healthmonitor':{'pool_id':'$pool','type':'TCP','delay':5,'timeout':3,'max_retries':1}} | 409 | already has a health monitor
      POST | healthmonitors | {'healthmonitor':{'pool_id':'$pool','type':'UDP-CONNECT','delay':5,'timeout':3,'max_retries':1}} | 400 | only supported for pools of type
      POST | healthmonitors | {'healthmonitor':{'pool_id':'$udpPool','type':'PING','delay':5,'timeout':3,'max_retries':1}} | 400 | associated pool protocol is UDP
      POST | healthmonitors | {'healthmonitor':{'pool_id':'$udpPool','type':'UDP-CONNECT','delay':1,'timeout':1,'max_retries':1}} | 400 | delay
      POST | healthmonitors | {'healthmonitor':{'pool_id':'$udpPool','type':'TCP','delay':5,'timeout':3,'max_retries':1,'url_path':'/'}} | 400 | url_path is not a valid option
      PUT  | healthmonitors/$monitor | {'healthmonitor':{'max_retries':11}} | 400 | max_retries
      PUT  | healthmonitors/$monitor | {'healthmonitor':{'type':'TCP'}} | 400 | Unknown attribute
      PUT  | loadbalancers/$lb | {'loadbalancer':{'vip_address':'192.168.240.7'}} | 400 | Unknown attribute
      PUT  | loadbalancers/$lb/failover | {} | 403 | Policy
      """)
  void aBadChangeIsRefusedAndLeavesTheBalancerActive(
      String method, String path, String body, int status, String words) {
    var answer =
        send(
            method,
            url(LOAD_BALANCER, "lbaas/" + path),
            body.equals("{}") ? "" : json(body).toString());
    var after = read("loadbalancers/$lb");
    settled("lb");
    answer.expectFault(status, fill(words));
    assertHas(after, "{'provisioning_status':'ACTIVE'}");
  }
}
