package occm.sim;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import occm.sim.octavia.ChildKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/**
 * What the API shows and what the data plane carries, in states that no tenant's call can reach.
 */
class ProvisioningTest extends InProcess {
  private static final String VIP = "10.0.0.200";
  private static final String MEMBER = "{'address':'10.0.0.9','protocol_port':1}";
  private static final String OTHER_MEMBER = "{'address':'10.0.0.10','protocol_port':1}";

  private void create(String provider) {
    // OVN probes only a Neutron port.
    call(
        "POST",
        NETWORK,
        "ports",
        "{'port':{'network_id':'%s','port_security_enabled':false,'fixed_ips':[{'ip_address':'10.0.0.9'}]}}"
            .formatted(ids.privateNetworkId()));
    newBalancer(
        "'provider':'%s','vip_address':'%s','listeners':[{'protocol':'TCP','protocol_port':80,'default_pool':{'name':'p','protocol':'TCP','lb_algorithm':'SOURCE_IP_PORT','members':[%s],'healthmonitor':{'type':'TCP','delay':5,'timeout':3,'max_retries':1}}}]"
            .formatted(provider, VIP, MEMBER));
  }

  private JsonNode balancer() {
    return cloud.snapshot().at("/loadbalancers/0");
  }

  private JsonNode child(ChildKind kind) {
    return balancer()
        .at(
            switch (kind) {
              case LISTENER -> "/listeners/0";
              case POOL -> "/pools/0";
              case MEMBER -> "/pools/0/members/0";
              case MONITOR -> "/pools/0/healthmonitor";
            });
  }

  private String id(ChildKind kind) {
    return text(child(kind), "id");
  }

  private static String status(JsonNode resource) {
    return text(resource, "provisioning_status");
  }

  private int update(ChildKind kind, String fields) {
    var key = kind == ChildKind.MONITOR ? "healthmonitor" : kind.name().toLowerCase(Locale.ROOT);
    var parent = kind == ChildKind.MEMBER ? "pools/" + id(ChildKind.POOL) + "/" : "";
    var path = "lbaas/" + parent + key + "s/" + id(kind);
    return call("PUT", LOAD_BALANCER, path, "{'" + key + "':{" + fields + "}}").status();
  }

  private int setMembers(String members) {
    var path = "lbaas/pools/" + id(ChildKind.POOL) + "/members";
    return call("PUT", LOAD_BALANCER, path, "{'members':[" + members + "]}").status();
  }

  @Test
  void connectionsAreCarriedOnTheVipAndItsFloatingIpOnceBooted() {
    cloud.settings().bootTime(Duration.ofSeconds(1));
    create("amphora");
    var request =
        "{'floatingip':{'floating_network_id':'%s','port_id':'%s'}}"
            .formatted(ids.publicNetworkId(), text(balancer(), "vip_port_id"));
    var floating =
        body(call("POST", NETWORK, "floatingips", request))
            .at("/floatingip/floating_ip_address")
            .stringValue();
    assertThat(cloud.carries(VIP, 80)).isFalse();

    pass(1);

    assertThat(List.of(cloud.carries(VIP, 80), cloud.carries(floating, 80))).containsOnly(true);
    assertThat(cloud.carries(VIP, 81)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          amphora | LISTENER | 'admin_state_up':false | false
          amphora | LISTENER | 'default_pool_id':null | false
          amphora | POOL     | 'admin_state_up':false | false
          amphora | MEMBER   | 'admin_state_up':false | false
          amphora | MEMBER   | 'weight':0             | false
          ovn     | MEMBER   | 'weight':0             | true
          """)
  void anUpdateReachesTheDataPlaneOnlyIfItSucceeds(
      String provider, ChildKind kind, String fields, boolean carriedAfterwards) {
    create(provider);
    cloud.loadBalancers().failNextWrites(kind, 2);

    for (int i = 0; i < 2; i++) {
      assertThat(update(kind, fields)).isEqualTo(200);
      assertThat(child(kind).properties()).containsAll(json("{" + fields + "}").properties());
      assertThat(List.of(status(balancer()), status(child(kind))))
          .containsExactly("ACTIVE", "ERROR");
      assertThat(cloud.carries(VIP, 80)).isTrue();
    }

    update(kind, fields);
    assertThat(status(child(kind))).isEqualTo("ACTIVE");
    assertThat(cloud.carries(VIP, 80)).isEqualTo(carriedAfterwards);
  }

  @ParameterizedTest
  @EnumSource
  void aChildInErrorIsRepairedByAnUpdate(ChildKind kind) {
    create("amphora");

    cloud.loadBalancers().failChild(id(kind));
    assertThat(List.of(status(balancer()), status(child(kind)))).containsExactly("ACTIVE", "ERROR");
    assertThat(cloud.carries(VIP, 80)).isEqualTo(kind == ChildKind.MONITOR);

    assertThat(update(kind, "'admin_state_up':true")).isEqualTo(200);
    assertThat(status(child(kind))).isEqualTo("ACTIVE");
    assertThat(cloud.carries(VIP, 80)).isTrue();
  }

  @Test
  void aFailedBatchFailsItsMembersAndNotTheirPool() {
    create("amphora");
    cloud.loadBalancers().failNextWrites(ChildKind.MEMBER, 1);

    setMembers(OTHER_MEMBER);
    assertThat(status(child(ChildKind.MEMBER))).isEqualTo("ERROR");
    assertThat(cloud.carries(VIP, 80)).isFalse();

    assertThat(setMembers(OTHER_MEMBER)).isEqualTo(202);
    assertThat(cloud.carries(VIP, 80)).isTrue();
  }

  @Test
  void aMemberBatchHidesThatAListenersRangesFailed() {
    create("amphora");
    cloud.loadBalancers().failNextWrites(ChildKind.LISTENER, 1);
    update(ChildKind.LISTENER, "'allowed_cidrs':['192.0.2.0/24']");

    setMembers(MEMBER);
    assertThat(status(child(ChildKind.LISTENER))).isEqualTo("ACTIVE");
    assertThat(cloud.carries("198.51.100.1", VIP, 80)).isTrue();

    update(ChildKind.LISTENER, "'admin_state_up':true");
    assertThat(cloud.carries("198.51.100.1", VIP, 80)).isFalse();
    assertThat(cloud.carries("192.0.2.1", VIP, 80)).isTrue();
  }

  @Test
  void childrenThatStayPendingCarryNothingAndRefuseMembersUntilThePoolIsUpdated() {
    cloud.settings().childrenStayPending(true);
    create("amphora");
    assertThat(status(balancer())).isEqualTo("ACTIVE");
    assertThat(cloud.carries(VIP, 80)).isFalse();
    assertThat(setMembers(MEMBER)).isEqualTo(409);

    update(ChildKind.POOL, "'admin_state_up':true");

    assertThat(cloud.carries(VIP, 80)).isTrue();
    assertThat(status(child(ChildKind.MEMBER))).isEqualTo("PENDING_CREATE");
    assertThat(setMembers(MEMBER)).isEqualTo(202);
  }

  @Test
  void aMissingCertificateStopsTheWorkerEvenForAnotherListenersPool() {
    create("amphora");
    var reference = cloud.certificates().pkcs12();
    call(
        "POST",
        LOAD_BALANCER,
        "lbaas/listeners",
        "{'listener':{'loadbalancer_id':'%s','protocol':'TERMINATED_HTTPS','protocol_port':443,'default_tls_container_ref':'%s'}}"
            .formatted(text(balancer(), "id"), reference));
    cloud.certificates().delete(reference);

    assertThat(setMembers(OTHER_MEMBER)).isEqualTo(202);

    pass(3000);
    assertThat(status(balancer())).isEqualTo("PENDING_UPDATE");
  }

  @Test
  void aMemberNamedTwiceStopsAnOlderWorker() {
    cloud.settings().octaviaMinorVersion(26);
    create("amphora");

    assertThat(setMembers(MEMBER + "," + MEMBER)).isEqualTo(202);

    pass(3000);
    assertThat(status(balancer())).isEqualTo("PENDING_UPDATE");
  }

  @Test
  void ovnIsActiveBeforeItHasCreatedTheChildren() {
    cloud.settings().ovnChildCreateTime(Duration.ofSeconds(1));
    create("ovn");
    assertThat(List.of(status(balancer()), status(child(ChildKind.POOL))))
        .containsExactly("ACTIVE", "PENDING_CREATE");
    assertThat(cloud.carries(VIP, 80)).isFalse();

    pass(1);
    assertThat(cloud.carries(VIP, 80)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"true, ACTIVE", "false, PENDING_DELETE"})
  void ovnIsActiveBeforeItHasDeletedAMember(boolean batchAddsOne, String meanwhile) {
    cloud.settings().ovnMemberDeleteTime(Duration.ofSeconds(1));
    create("ovn");
    if (!batchAddsOne) {
      setMembers(MEMBER + "," + OTHER_MEMBER);
    }

    setMembers(OTHER_MEMBER);
    assertThat(status(balancer())).isEqualTo("ACTIVE");
    assertThat(status(child(ChildKind.MEMBER))).isEqualTo(meanwhile);

    pass(1);
    assertThat(child(ChildKind.POOL).path("members")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          27 | TCP | 60   |                                                | true
          26 | TCP | 60   |                                                | false
          27 | TCP | null |                                                | false
          27 | TCP | null | {'type':'SOURCE_IP'}                           | false
          27 | TCP | 60   | {'type':'SOURCE_IP'}                           | false
          27 | TCP | 60   | null                                           | true
          27 | UDP | null | {'type':'SOURCE_IP','persistence_timeout':60} | true
          """)
  void ovnHasAffinityOnlyWithATimeout(
      int version, String protocol, String timeout, String later, boolean expected) {
    cloud.settings().octaviaMinorVersion(version).defaultProvider("ovn");
    newBalancer(
        "'pools':[{'name':'p','protocol':'%s','lb_algorithm':'SOURCE_IP_PORT','session_persistence':{'type':'SOURCE_IP','persistence_timeout':%s}}]"
            .formatted(protocol, timeout));
    if (later != null) {
      assertThat(update(ChildKind.POOL, "'admin_state_up':true,'session_persistence':" + later))
          .isEqualTo(200);
    }

    assertThat(cloud.loadBalancers().hasAffinity(id(ChildKind.POOL))).isEqualTo(expected);
  }
}
