package occm.sim.contract;

import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortContractTest extends Contract {
  @BeforeAll
  void createPorts() {
    createNetwork();
    create("group", "security_group", "{'name':'$run'}");
    create(
        "a",
        "port",
        "{'name':'a','network_id':'$network','device_id':'$run-a','fixed_ips':[{'ip_address':'192.168.240.10'}],'security_groups':['$group']}");
    create(
        "b",
        "port",
        "{'name':'b','network_id':'$network','device_id':'$run-b','fixed_ips':[{'ip_address':'192.168.240.11'}]}");
    create("c", "port", "{'name':'c','network_id':'$network','port_security_enabled':false}");
    put(NETWORK, "ports/$a/tags", "{'tags':['x','y']}").expect(200);
    put(NETWORK, "ports/$b/tags/x", "").expect(201);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      device_id=$run-a                                               | a
      device_id=$run-a&device_id=$run-b                              | ab
      name=a&project_id=$project                                     | a
      name=a&project_id=$run                                         | ''
      fixed_ips=ip_address%3D192.168.240.11                          | b
      fixed_ips=ip_address%3D192.168.240.1                           | ''
      fixed_ips=ip_address%3D192.168.240.10&fixed_ips=ip_address%3D192.168.240.11 | ab
      fixed_ips=subnet_id%3D$subnet&fixed_ips=ip_address%3D192.168.240.11 | b
      security_groups=$group                                         | a
      tags=x,y                                                       | a
      tags-any=x,y                                                   | ab
      not-tags=x,y                                                   | bc
      not-tags-any=x,y                                               | c
      """)
  void filtersChoosePorts(String filter, String names) {
    var found = column(get(NETWORK, "ports?id=$a&id=$b&id=$c&" + filter).expect(200), "name");
    assertThat(found.stream().sorted().collect(Collectors.joining())).isEqualTo(names);
  }

  @Test
  void aTenantChoosesItsPortsKindOfInterface() {
    assertHas(get(NETWORK, "ports/$a").expect(200), "{'binding:vnic_type':'normal'}");
    assertHas(
        create("direct", "port", "{'network_id':'$network','binding:vnic_type':'direct'}"),
        "{'binding:vnic_type':'direct'}");
  }

  @Test
  void anUnknownFilterIsRefused() {
    get(NETWORK, "ports?colour=red").expectNeutronError(400, "HTTPBadRequest");
  }

  @Test
  void fieldsNarrowAList() {
    assertThat(
            get(NETWORK, "ports?device_id=$run-a&fields=id&fields=name&fields=no_such").expect(200))
        .containsExactly(json("{'id':'$a','name':'a'}"));
  }

  @Test
  void pagesRunByIdAndKeepTheFilter() {
    var one = get(NETWORK, "ports?network_id=$network&name=a&name=b&name=c&limit=2&fields=id");
    var two = send("GET", one.nextPage(), "");
    var sorted = Stream.of("$a", "$b", "$c").map(this::fill).sorted().toList();
    assertThat(column(one.expect(200), "id")).isEqualTo(sorted.subList(0, 2));
    assertThat(column(two.expect(200), "id")).isEqualTo(sorted.subList(2, 3));
    assertThat(two.nextPage()).isEmpty();
    assertThat(column(two.json().path("ports_links"), "rel")).containsExactly("previous");
  }

  @Test
  void aStaleRevisionIsRefused() {
    int revision =
        number(create("revised", "port", "{'network_id':'$network'}"), "revision_number");
    var updated =
        put(
                NETWORK,
                "ports/$revised",
                "{'port':{'security_groups':['$group']}}",
                "If-Match",
                "revision_number=" + revision)
            .expect(200);
    assertThat(number(updated, "revision_number")).isGreaterThan(revision);
    put(
            NETWORK,
            "ports/$revised",
            "{'port':{'security_groups':[]}}",
            "If-Match",
            "revision_number=" + revision)
        .expectNeutronError(412, "RevisionNumberConstraintFailed");
    assertHas(get(NETWORK, "ports/$revised").expect(200), "{'security_groups':['$group']}");
  }

  @Test
  void anAddressPairTakesThePortsMacAddress() {
    var port =
        put(
                NETWORK,
                "ports/$b",
                "{'port':{'allowed_address_pairs':[{'ip_address':'10.244.0.0/24'}]}}")
            .expect(200);
    assertThat(port.path("allowed_address_pairs"))
        .containsExactly(
            object("ip_address", "10.244.0.0/24", "mac_address", port.path("mac_address")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      c | {'allowed_address_pairs':[{'ip_address':'10.244.0.0/24'}]} | 409 | AddressPairAndPortSecurityRequired
      c | {'security_groups':['$group']}                             | 400 | PortSecurityAndIPRequiredForSecurityGroups
      a | {'port_security_enabled':false}                            | 409 | PortSecurityPortHasSecurityGroup
      a | {'allowed_address_pairs':[{'ip_address':'10.0.0.0/8'},{'ip_address':'10.0.0.0/8'}]} | 400 | DuplicateAddressPairInRequest
      a | {'security_groups':['$absent']}                            | 404 | SecurityGroupNotFound
      a | {'fixed_ips':[{'ip_address':'192.168.240.11'}]}            | 409 | IpAddressAlreadyAllocated
      a | {'fixed_ips':[{'ip_address':'192.168.99.11'}]}             | 400 | InvalidIpForNetwork
      a | {'network_id':'$network'}                                  | 400 | HTTPBadRequest
      a | {'tags':['z']}                                             | 400 | HTTPBadRequest
      a | {'colour':'red'}                                           | 400 | HTTPBadRequest
      """)
  void aBadPortUpdateIsRefused(String port, String fields, int status, String type) {
    put(NETWORK, "ports/$" + port, "{'port':" + fields + "}").expectNeutronError(status, type);
  }

  @Test
  void aTrunkShowsOnItsParentPort() {
    create("parent", "port", "{'network_id':'$network'}");
    create("child", "port", "{'network_id':'$network'}");
    create(
        "trunk",
        "trunk",
        "{'port_id':'$parent','sub_ports':[{'port_id':'$child','segmentation_type':'vlan','segmentation_id':7}]}");
    var details = get(NETWORK, "ports/$parent").expect(200).path("trunk_details");
    assertHas(details, "{'trunk_id':'$trunk'}");
    assertHas(details.at("/sub_ports/0"), "{'port_id':'$child','segmentation_id':7}");
  }

  @Test
  void aNewGroupAllowsEgressAndAUsedOneCannotGo() {
    var rules = create("fresh", "security_group", "{'name':'$run'}").path("security_group_rules");
    assertThat(column(rules, "direction")).containsExactly("egress", "egress");
    assertThat(column(rules, "ethertype")).containsExactlyInAnyOrder("IPv4", "IPv6");
    delete(NETWORK, "security-groups/$group").expectNeutronError(409, "SecurityGroupInUse");
  }

  @Test
  void aRuleExistsOnlyOnce() {
    var rule =
        "{'security_group_id':'$group','direction':'ingress','protocol':'TCP','port_range_min':80,'port_range_max':80,'remote_ip_prefix':'0.0.0.0/0'}";
    assertHas(
        create("rule", "security_group_rule", rule),
        "{'protocol':'tcp','ethertype':'IPv4','remote_ip_prefix':'0.0.0.0/0','remote_group_id':null}");
    for (var twin : List.of(rule, rule.replace("'0.0.0.0/0'", "null"), rule.replace("TCP", "6"))) {
      post(NETWORK, "security-group-rules", "{'security_group_rule':" + twin + "}")
          .expectNeutronError(409, "SecurityGroupRuleExists");
    }
    assertThat(
            column(
                get(NETWORK, "security-groups/$group").expect(200).path("security_group_rules"),
                "id"))
        .contains(fill("$rule"));
  }

  @Test
  void groupsAreListedBySeveralIdsWithTheirRules() {
    create("second", "security_group", "{'name':'$run'}");
    create("third", "security_group", "{'name':'$run'}");

    var listed = get(NETWORK, "security-groups?id=$group&id=$second").expect(200);

    assertThat(column(listed, "id")).containsExactlyInAnyOrder(fill("$group"), fill("$second"));
    assertThat(column(listed.path(0).path("security_group_rules"), "remote_address_group_id"))
        .isNotEmpty();
  }

  @Test
  void aBulkOfRulesIsAllOrNothing() {
    var good =
        "{'security_group_id':'$group','direction':'ingress','protocol':'udp','remote_ip_prefix':'10.0.0.0/8'}";
    post(
            NETWORK,
            "security-group-rules",
            "{'security_group_rules':["
                + good
                + ","
                + good.replace("10.0.0.0/8", "fd00::/8")
                + "]}")
        .expectNeutronError(400, "SecurityGroupRuleParameterConflict");
    assertThat(
            get(NETWORK, "security-group-rules?security_group_id=$group&protocol=udp").expect(200))
        .isEmpty();
    assertThat(
            post(
                    NETWORK,
                    "security-group-rules",
                    "{'security_group_rules':[" + good + "," + good.replace("udp", "sctp") + "]}")
                .expect(201))
        .hasSize(2);
  }

  @Test
  void quotaDetailsCountWhatIsUsed() {
    var ports = get(NETWORK, "quotas/$project/details").expect(200).path("port");
    assertThat(ports.propertyNames()).containsExactlyInAnyOrder("limit", "used", "reserved");
    assertThat(number(ports, "used")).isGreaterThanOrEqualTo(3);
  }

  @Test
  void portsHaveACreationTimeButCannotBeFilteredByTime() {
    var created = create("recent", "port", "{'network_id':'$network'}").path("created_at");
    assertThat(created.asString()).matches("[-\\d]{10}T[:\\d]{8}Z");
    get(NETWORK, "ports?changed_since=" + created.asString()).expect(400);
  }
}
