package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BalancerContractTest extends OctaviaContract {
  private static final String POOL =
      "{'name':'p','protocol':'TCP','lb_algorithm':'ROUND_ROBIN','members':[{'address':'192.168.240.50','protocol_port':30000}],'healthmonitor':{'type':'TCP','delay':5,'timeout':3,'max_retries':1}}";

  @BeforeAll
  void createBalancers() {
    createNetwork();
    createRouter();
    create(
        "port", "port", "{'network_id':'$network','fixed_ips':[{'ip_address':'192.168.240.9'}]}");
    create(
        "busy",
        "port",
        "{'network_id':'$network','device_id':'$run','fixed_ips':[{'ip_address':'192.168.240.7'}]}");
    createBalancer("b", "'vip_subnet_id':'$subnet','vip_address':'192.168.240.8','tags':['$run']");
    createBalancer("a", "'vip_network_id':'$network','tags':['$run','x']");
    settled("a");
    settled("b");
  }

  @Test
  void theRootListsVersionsOldestFirst() {
    var versions = send("GET", endpoint("load-balancer").orElseThrow(), "").expect(200);
    assertHas(versions.path(0), "{'id':'v2.0','status':'SUPPORTED'}");
    assertHas(versions.path(versions.size() - 1), "{'status':'CURRENT'}");
    assertThat(column(read("providers"), "name")).contains("amphora");
  }

  @Test
  void aSingleCallCreateIsPendingThenWholeAndGoesByCascade() {
    var created =
        createBalancer(
            "whole",
            "'vip_subnet_id':'$subnet','listeners':[{'protocol':'TCP','protocol_port':80,'default_pool':"
                + POOL
                + "}]");
    put(LOAD_BALANCER, "lbaas/loadbalancers/$whole", "{'loadbalancer':{'description':'x'}}")
        .expectFault(409, "PENDING_CREATE");
    delete(LOAD_BALANCER, "lbaas/loadbalancers/$whole?cascade=true")
        .expectFault(409, "PENDING_CREATE");
    post(
            LOAD_BALANCER,
            "lbaas/listeners",
            "{'listener':{'loadbalancer_id':'$whole','protocol':'TCP','protocol_port':81}}")
        .expectFault(409, "is immutable");
    assertHas(
        created,
        "{'provisioning_status':'PENDING_CREATE','operating_status':'OFFLINE','vip_network_id':'$network','project_id':'$project','tags':[],'description':''}");
    remember("listener", created.at("/listeners/0"));
    remember("pool", created.at("/pools/0"));
    remember("member", created.at("/pools/0/members/0"));

    remember("vip", object("id", created.path("vip_port_id")));
    create("ip", "floatingip", "{'floating_network_id':'$external','port_id':'$vip'}");

    assertHas(settled("whole"), "{'listeners':[{'id':'$listener'}],'pools':[{'id':'$pool'}]}");
    remember("monitor", read("healthmonitors?pool_id=$pool").path(0));
    assertHas(
        read("listeners?loadbalancer_id=$whole").path(0),
        "{'id':'$listener','default_pool_id':'$pool','loadbalancers':[{'id':'$whole'}]}");
    assertHas(
        read("pools?loadbalancer_id=$whole").path(0),
        "{'listeners':[{'id':'$listener'}],'members':[{'id':'$member'}],'healthmonitor_id':'$monitor'}");
    assertHas(
        read("healthmonitors?pool_id=$pool").path(0),
        "{'pools':[{'id':'$pool'}],'max_retries_down':3,'http_method':null,'url_path':null}");
    var tree = read("loadbalancers/$whole/status").at("/loadbalancer/listeners/0/pools/0");
    assertHas(
        tree.at("/members/0"), "{'id':'$member','address':'192.168.240.50','protocol_port':30000}");
    assertHas(tree.path("health_monitor"), "{'id':'$monitor','type':'TCP'}");

    delete(LOAD_BALANCER, "lbaas/loadbalancers/$whole").expectFault(400, "it has children");
    remove("whole");
    get(LOAD_BALANCER, "lbaas/pools/$pool").expect(404);
    get(NETWORK, "ports/$vip").expect(404);
    assertThat(read("loadbalancers?name=$run-whole")).isEmpty();
    assertHas(get(NETWORK, "floatingips/$ip").expect(200), "{'port_id':null}");
  }

  @ParameterizedTest
  @CsvSource({
    "192.168.240.8, already allocated, ConflictException: 409",
    "192.168.99.8, 192.168.99.8, BadRequestException: 400"
  })
  void anAddressThatNeutronRefusesIsAServerError(String address, String before, String since) {
    var fields = "'vip_subnet_id':'$subnet','vip_address':'" + address + "'";

    assertThat(portsLeftByRefusal(fields, 500, hasVersion(27) ? since : before)).isEmpty();
  }

  @Test
  void theVipIsAPortOfTheProject() {
    var port = get(NETWORK, "ports/" + text(read("loadbalancers/$b"), "vip_port_id")).expect(200);
    assertHas(
        port,
        "{'name':'octavia-lb-$b','device_id':'lb-$b','device_owner':'Octavia','project_id':'$project','fixed_ips':[{'subnet_id':'$subnet','ip_address':'192.168.240.8'}]}");
    assertHas(read("loadbalancers/$a"), "{'vip_subnet_id':'$subnet'}");
  }

  @Test
  void aPortThatTheTenantBroughtStays() {
    assertHas(
        createBalancer("brought", "'vip_port_id':'$port'"),
        "{'vip_address':'192.168.240.9','vip_subnet_id':'$subnet','vip_network_id':'$network'}");
    settled("brought");
    remove("brought");
    get(NETWORK, "ports/$port").expect(200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      name=$run-a                        | a
      name=$run                          | ''
      tags=$run                          | ab
      tags=$run,x                        | a
      tags=$run&not-tags=x               | b
      tags-any=$run,nothing              | ab
      tags=$run&project_id=$project      | ab
      tags=$run&vip_address=192.168.240.8 | b
      tags=$run&provisioning_status=ERROR | ''
      id=$b                              | b
      """)
  void filtersChooseBalancers(String filter, String names) {
    assertThat(
            column(read("loadbalancers?" + filter), "name").stream()
                .map(name -> name.substring(name.length() - 1))
                .sorted()
                .collect(Collectors.joining()))
        .isEqualTo(names);
  }

  @Test
  void badListsAreRefused() {
    get(LOAD_BALANCER, "lbaas/loadbalancers?colour=red").expectFault(400, "duplicate or invalid");
    assertThat(get(LOAD_BALANCER, "lbaas/loadbalancers?id=$a&id=$b").status())
        .as("a repeated filter")
        .isEqualTo(500);
    get(LOAD_BALANCER, "lbaas/loadbalancers?marker=$absent").expectFault(400, "marker");
    get(LOAD_BALANCER, "lbaas/loadbalancers?project_id=$run").expectFault(403, "Policy");
  }

  @Test
  void fieldsNarrowAList() {
    assertThat(read("loadbalancers?name=$run-a&fields=id&fields=name"))
        .containsExactly(json("{'id':'$a','name':'$run-a'}"));
  }

  @Test
  void theNextLinkDropsTheFilters() {
    var one = get(LOAD_BALANCER, "lbaas/loadbalancers?tags=$run&limit=1");
    remember("marker", one.expect(200).path(0));
    assertThat(URI.create(one.nextPage()).getQuery().split("&"))
        .containsExactlyInAnyOrder("limit=1", fill("marker=$marker"));
    var two = get(LOAD_BALANCER, "lbaas/loadbalancers?tags=$run&limit=2&marker=$marker");
    assertThat(List.of(fill("$marker"), text(two.expect(200).path(0), "id")))
        .containsExactlyInAnyOrder(fill("$a"), fill("$b"));
    assertThat(column(two.json().path("loadbalancers_links"), "rel")).containsExactly("previous");
  }

  @Test
  void tagsAreReplacedWhole() {
    createBalancer("tagged", "'vip_subnet_id':'$subnet','tags':['old']");
    for (var tags : List.of("['new']", "['']", "[]")) {
      settled("tagged");
      put(LOAD_BALANCER, "lbaas/loadbalancers/$tagged", "{'loadbalancer':{'tags':" + tags + "}}")
          .expect(200);
      assertHas(settled("tagged"), "{'tags':" + tags + "}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'description':'no VIP'                                  | 400 | VIP must contain one of
      'vip_subnet_id':'$absent'                               | 400 | Subnet $absent not found
      'vip_network_id':'$absent'                              | 400 | Network $absent not found
      'vip_port_id':'$absent'                                 | 400 | Port $absent not found
      'vip_subnet_id':'$subnet','provider':'none'             | 400 | Provider 'none' is not enabled
      'vip_subnet_id':'$subnet','flavor_id':'$absent'         | 400 | Invalid flavor_id
      'vip_subnet_id':'$subnet','availability_zone':'$run'    | 400 | Invalid availability zone
      'vip_subnet_id':'$subnet','listeners':[{'protocol':'TCP','protocol_port':0}] | 400 | protocol_port
      'vip_port_id':'$busy'                                   | 400 | already used by device
      'vip_subnet_id':'$subnet','colour':'red'                | 400 | Unknown attribute
      """)
  void aRefusedCreateLeavesNothing(String fields, int status, String words) {
    assertThat(portsLeftByRefusal(fields, status, words)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'protocol':'TCP','protocol_port':80,'default_pool':{'protocol':'TCP','lb_algorithm':'ROUND_ROBIN'}} | 400 | Pools must be named
      {'protocol':'TCP','protocol_port':80,'default_pool':{'name':'p'}}           | 400 | no full definition
      {'protocol':'TCP','protocol_port':80},{'protocol':'TCP','protocol_port':80} | 409 | already using
      """)
  void aCreateThatIsRefusedOverItsChildrenLeaksTheVipPort(
      String listeners, int status, String words) {
    var left =
        portsLeftByRefusal(
            "'vip_subnet_id':'$subnet','listeners':[" + listeners + "]", status, words);
    assertThat(left).hasSize(1);
    assertHas(left.getFirst(), "{'device_owner':'Octavia'}");
  }
}
