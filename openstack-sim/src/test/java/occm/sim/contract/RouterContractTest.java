package occm.sim.contract;

import static java.util.stream.Collectors.joining;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterContractTest extends Contract {
  private static final String ONE = "{'destination':'10.244.1.0/24','nexthop':'192.168.240.11'}";
  private static final String TWO = "{'destination':'10.244.2.0/24','nexthop':'192.168.240.12'}";

  @BeforeAll
  void createNetworks() {
    createNetwork();
    createRouter();
    afterwards(() -> routes("", "").expect(200));
    create("island", "network", "{'name':'$run-island'}");
    create(
        "islandSubnet",
        "subnet",
        "{'network_id':'$island','cidr':'192.168.241.0/24','ip_version':4,'enable_dhcp':false}");
    create("stranded", "port", "{'network_id':'$island'}");
  }

  private Answer routes(String action, String routes, String... headers) {
    return put(
        NETWORK, "routers/$router" + action, "{'router':{'routes':[" + routes + "]}}", headers);
  }

  /** Neutron over OVN does not list extraroute-atomic. */
  @Test
  void theExtensionsThatRoutesNeedAreListed() {
    assertThat(column(get(NETWORK, "extensions").expect(200), "alias"))
        .contains("extraroute", "allowed-address-pairs", "revision-if-match", "standard-attr-tag");
  }

  @Test
  void aRoutersPortsNameItsSubnets() {
    var ports = get(NETWORK, "ports?device_id=$router").expect(200);
    assertThat(ports).as("the gateway's port is not the tenant's").hasSize(1);
    assertHas(
        ports.path(0),
        "{'network_id':'$network','fixed_ips':[{'subnet_id':'$subnet','ip_address':'192.168.240.1'}]}");
    assertHas(
        get(NETWORK, "routers/$router").expect(200).path("external_gateway_info"),
        "{'network_id':'$external'}");
  }

  @Test
  void aRoutersRevisionRisesWhenItGetsAnInterface() {
    create("joining", "network", "{'name':'$run-joining'}");
    create(
        "joiningSubnet",
        "subnet",
        "{'network_id':'$joining','cidr':'192.168.242.0/24','ip_version':4,'enable_dhcp':false}");
    int before = number(get(NETWORK, "routers/$router").expect(200), "revision_number");

    var subnet = "{'subnet_id':'$joiningSubnet'}";
    put(NETWORK, "routers/$router/add_router_interface", subnet).expect(200);
    var after = get(NETWORK, "routers/$router");
    put(NETWORK, "routers/$router/remove_router_interface", subnet).expect(200);

    assertThat(number(after.expect(200), "revision_number")).isGreaterThan(before);
  }

  @Test
  void aTenantReadsAnExternalNetworksSubnetsOnlyWithAnExtension() {
    var external = get(NETWORK, "networks/$external").expect(200);
    assumeTrue(!flag(external, "shared"), "needs an external network that is not shared");
    assertThat(external.path("subnets")).isNotEmpty();
    var listed = column(get(NETWORK, "subnets?network_id=$external").expect(200), "id");
    var first = get(NETWORK, "subnets/" + strings(external, "subnets").getFirst());
    if (get(NETWORK, "extensions/subnet-external-network").status() == 200) {
      assertThat(listed).containsExactlyInAnyOrderElementsOf(strings(external, "subnets"));
      first.expect(200);
    } else {
      assertThat(listed).isEmpty();
      first.expectNeutronError(404, "SubnetNotFound");
    }
  }

  @Test
  void atomicCallsAreIdempotentAndKeepOtherRoutes() {
    routes("", ONE).expect(200);
    routes("/add_extraroutes", TWO).expect(200);
    assertThat(routes("/add_extraroutes", TWO).expect(200).path("routes"))
        .containsExactlyInAnyOrder(json(ONE), json(TWO));
    routes("/remove_extraroutes", ONE).expect(200);
    assertThat(routes("/remove_extraroutes", ONE).expect(200).path("routes"))
        .containsExactly(json(TWO));
  }

  @Test
  void replacingRoutesHonoursTheRevision() {
    routes("", ONE).expect(200);
    var stale =
        "revision_number=" + number(get(NETWORK, "routers/$router").expect(200), "revision_number");
    assertThat(routes("", TWO, "If-Match", stale).expect(200).path("routes"))
        .containsExactly(json(TWO));
    routes("", ONE, "If-Match", stale).expectNeutronError(412, "RevisionNumberConstraintFailed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"192.168.241.5", "192.168.240.1"})
  void oneNextHopThatIsNoNeighbourFailsItsWholeBatch(String nextHop) {
    routes("", "").expect(200);
    routes("/add_extraroutes", ONE + ",{'destination':'10.244.0.0/24','nexthop':'" + nextHop + "'}")
        .expectNeutronError(400, "InvalidRoutes");
    assertHas(get(NETWORK, "routers/$router").expect(200), "{'routes':[]}");
  }

  @Test
  void aBatchThatPassesTheRoutersLimitAddsNoRoute() {
    routes("", ONE).expect(200);
    var many =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    "{'destination':'10.%d.%d.0/24','nexthop':'192.168.240.11'}"
                        .formatted(i / 250, i % 250))
            .collect(joining(","));

    var answer = routes("/add_extraroutes", many);

    // After Epoxy, a quota replaces the setting max_routes.
    answer.expectNeutronError(
        answer.status() == 409 ? 409 : 400,
        answer.status() == 409 ? "OverQuota" : "RoutesExhausted");
    assertThat(get(NETWORK, "routers/$router").expect(200).path("routes"))
        .containsExactly(json(ONE));
  }

  @Test
  void aFloatingIpFollowsItsPortAndOutlivesIt() {
    create(
        "first", "port", "{'network_id':'$network','fixed_ips':[{'ip_address':'192.168.240.21'}]}");
    create(
        "second",
        "port",
        "{'network_id':'$network','fixed_ips':[{'ip_address':'192.168.240.22'}]}");
    assertHas(
        create(
            "ip",
            "floatingip",
            "{'floating_network_id':'$external','port_id':'$first','description':'$run'}"),
        "{'port_id':'$first','fixed_ip_address':'192.168.240.21','router_id':'$router','description':'$run','tags':[],'project_id':'$project'}");
    post(
            NETWORK,
            "floatingips",
            "{'floatingip':{'floating_network_id':'$external','port_id':'$first'}}")
        .expectNeutronError(409, "FloatingIPPortAlreadyAssociated");
    assertThat(
            column(get(NETWORK, "floatingips?port_id=$first&description=$run").expect(200), "id"))
        .containsExactly(fill("$ip"));

    assertHas(
        put(NETWORK, "floatingips/$ip", "{'floatingip':{'port_id':'$second'}}").expect(200),
        "{'fixed_ip_address':'192.168.240.22'}");
    assertHas(
        put(NETWORK, "floatingips/$ip", "{'floatingip':{'description':'kept'}}").expect(200),
        "{'port_id':'$second'}");
    delete(NETWORK, "ports/$second").expect(204);
    assertHas(
        get(NETWORK, "floatingips/$ip").expect(200),
        "{'port_id':null,'fixed_ip_address':null,'router_id':null}");
  }

  @Test
  void aFloatingIpIsTaggedAndDetachedByLaterCalls() {
    create("port", "port", "{'network_id':'$network'}");
    int revision =
        number(
            create("tagged", "floatingip", "{'floating_network_id':'$external','port_id':'$port'}"),
            "revision_number");
    put(NETWORK, "floatingips/$tagged/tags/$run", "").expect(201);
    put(NETWORK, "floatingips/$tagged/tags/$run", "").expect(201);
    put(
            NETWORK,
            "floatingips/$tagged",
            "{'floatingip':{'port_id':null}}",
            "If-Match",
            "revision_number=" + revision)
        .expect(412);
    assertHas(
        put(NETWORK, "floatingips/$tagged", "{'floatingip':{'port_id':null}}").expect(200),
        "{'port_id':null,'tags':['$run']}");
    assertThat(get(NETWORK, "floatingips?tags=$run").expect(200)).hasSize(1);
    delete(NETWORK, "floatingips/$tagged/tags/$run").expect(204);
    delete(NETWORK, "floatingips/$tagged/tags/$run").expectNeutronError(404, "TagNotFound");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'floating_network_id':'$external','port_id':'$stranded'               | 404 | ExternalGatewayForFloatingIPNotFound
      'floating_network_id':'$external','port_id':'$absent'                 | 404 | PortNotFound
      'floating_network_id':'$external','subnet_id':'$absent'               | 404 | SubnetNotFound
      'floating_network_id':'$external','subnet_id':'$subnet'               | 400 | InvalidInput
      'floating_network_id':'$external','floating_ip_address':'203.0.113.9' | 403 | PolicyNotAuthorized
      'floating_network_id':'$external','tags':['a']                        | 400 | HTTPBadRequest
      'floating_network_id':'$network'                                      | 400 | BadRequest
      'floating_network_id':'$absent'                                       | 404 | NetworkNotFound
      """)
  void aBadFloatingIpIsRefused(String fields, int status, String type) {
    var answer = post(NETWORK, "floatingips", "{'floatingip':{" + fields + "}}");
    if (answer.status() == 201) {
      delete(NETWORK, "floatingips/" + text(answer.expect(201), "id"));
    }
    answer.expectNeutronError(status, type);
  }
}
