package occm.sim;

import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LoadBalancerTest extends InProcess {
  private String status(String id) {
    return body(get(LOAD_BALANCER, "lbaas/loadbalancers/" + id))
        .at("/loadbalancer/provisioning_status")
        .stringValue("gone");
  }

  private int rename(String id) {
    return call("PUT", LOAD_BALANCER, "lbaas/loadbalancers/" + id, "{'loadbalancer':{'name':'n'}}")
        .status();
  }

  private int delete(String id) {
    return call("DELETE", LOAD_BALANCER, "lbaas/loadbalancers/" + id, "").status();
  }

  @Test
  void workTakesExactlyItsTime() {
    cloud.settings().bootTime(Duration.ofSeconds(30)).updateTime(Duration.ofSeconds(2));
    var id = newBalancer("");
    pass(29);
    assertThat(status(id)).isEqualTo("PENDING_CREATE");
    pass(1);
    assertThat(delete(id)).isEqualTo(204);
    pass(1);
    assertThat(status(id)).isEqualTo("PENDING_DELETE");
    pass(1);
    assertThat(status(id)).isEqualTo("gone");
  }

  @Test
  void oneInErrorCanOnlyBeDeletedOrFailedOver() {
    cloud.loadBalancers().failNextBoot();
    var first = newBalancer("");
    var second = newBalancer("");
    assertThat(List.of(status(first), status(second))).containsExactly("ERROR", "ACTIVE");
    assertThat(rename(first)).isEqualTo(409);
    cloud.loadBalancers().failover(first);
    assertThat(status(first)).isEqualTo("ACTIVE");
    cloud.loadBalancers().fail(second);
    assertThat(delete(second)).isEqualTo(204);
  }

  @Test
  void aStuckOneWaitsToBeReleased() {
    cloud.loadBalancers().stickNextBoot();
    var id = newBalancer("");
    pass(3000);
    assertThat(delete(id)).isEqualTo(409);
    cloud.loadBalancers().release(id);
    cloud.loadBalancers().stick(id);
    assertThat(status(id)).isEqualTo("PENDING_UPDATE");
    cloud.loadBalancers().release(id);
    assertThat(rename(id)).isEqualTo(200);
  }

  @Test
  void aFailedChildLeavesItsBalancerActive() {
    var id = newBalancer("");
    cloud.loadBalancers().failNextUpdate();
    call(
        "POST",
        LOAD_BALANCER,
        "lbaas/listeners",
        "{'listener':{'loadbalancer_id':'" + id + "','protocol':'TCP','protocol_port':80}}");
    assertThat(status(id)).isEqualTo("ACTIVE");
    assertThat(
            cloud.snapshot().at("/loadbalancers/0/listeners/0/provisioning_status").stringValue())
        .isEqualTo("ERROR");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      1  | 'listeners':[{'protocol':'TCP','protocol_port':1,'timeout_client_data':1}]
      5  | 'tags':['t']
      12 | 'listeners':[{'protocol':'TCP','protocol_port':1,'allowed_cidrs':['10.0.0.0/8']}]
      14 | 'availability_zone':'east'
      16 | 'pools':[{'name':'p','protocol':'UDP','lb_algorithm':'SOURCE_IP','healthmonitor':{'type':'HTTP','delay':5,'timeout':3,'max_retries':1}}]
      22 | 'pools':[{'name':'p','protocol':'PROXYV2','lb_algorithm':'SOURCE_IP'}]
      23 | 'listeners':[{'protocol':'SCTP','protocol_port':1}]
      """)
  void anOlderApiRefusesWhatCameLater(int since, String fields) {
    cloud.loadBalancers().addZone("east");
    cloud.settings().octaviaMinorVersion(since - 1);
    assertThat(createBalancer(fields).status()).isEqualTo(400);
    cloud.settings().octaviaMinorVersion(since);
    assertThat(createBalancer(fields).status()).isEqualTo(201);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      201 | 'listeners':[{'protocol':'UDP','protocol_port':1,'default_pool':{'name':'p','protocol':'UDP','lb_algorithm':'SOURCE_IP_PORT'}}]
      501 | 'listeners':[{'protocol':'HTTP','protocol_port':1}]
      501 | 'listeners':[{'protocol':'TCP','protocol_port':1,'allowed_cidrs':['10.0.0.0/8']}]
      501 | 'pools':[{'name':'p','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'}]
      501 | 'pools':[{'name':'p','protocol':'PROXY','lb_algorithm':'SOURCE_IP_PORT'}]
      501 | 'pools':[{'name':'p','protocol':'TCP','lb_algorithm':'SOURCE_IP_PORT','healthmonitor':{'type':'HTTP','delay':5,'timeout':3,'max_retries':1}}]
      """)
  void ovnOnlyBalancesTransports(int status, String fields) {
    assertThat(createBalancer("'provider':'ovn'," + fields).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOAD_BALANCERS", "LISTENERS", "POOLS", "MEMBERS", "HEALTH_MONITORS"})
  void everyPartOfASingleCallCreateCountsAgainstItsQuota(Quota quota) {
    var tree =
        "'listeners':[{'protocol':'TCP','protocol_port':1,'default_pool':{'name':'p','protocol':'TCP','lb_algorithm':'SOURCE_IP','members':[{'address':'10.0.0.9','protocol_port':1}],'healthmonitor':{'type':'TCP','delay':5,'timeout':3,'max_retries':1}}}]";
    cloud.settings().quota(quota, 1);
    assertThat(createBalancer(tree).status()).isEqualTo(201);
    assertThat(createBalancer(tree).status()).isEqualTo(403);
    assertThat(cloud.tenant().list(LOAD_BALANCER, "lbaas/pools")).hasSize(1);
  }

  @Test
  void tlsNeedsACertificateThatBarbicanHolds() {
    var reference = cloud.certificates().container();
    var listener =
        "'listeners':[{'protocol':'TERMINATED_HTTPS','protocol_port':443,'default_tls_container_ref':'REF'}]";
    assertThat(createBalancer(listener.replace("REF", reference + "0")).status()).isEqualTo(400);
    assertThat(createBalancer(listener.replace("REF", cloud.certificates().pem())).status())
        .isEqualTo(400);
    assertThat(createBalancer(listener.replace("REF", reference)).status()).isEqualTo(201);
  }

  @Test
  void aDisabledFlavorOrZoneIsShownAndRefused() {
    var flavor = cloud.loadBalancers().addFlavor("old");
    cloud.loadBalancers().addZone("west");
    cloud.loadBalancers().disableFlavor(flavor);
    cloud.loadBalancers().disableZone("west");

    assertThat(get(LOAD_BALANCER, "lbaas/flavors/" + flavor).toString())
        .contains("\"enabled\":false");
    assertThat(createBalancer("'flavor_id':'" + flavor + "'").toString())
        .startsWith("400")
        .contains("flavor is not allowed");
    assertThat(createBalancer("'availability_zone':'west'").toString())
        .startsWith("400")
        .contains("availability_zone is not allowed");
  }

  @Test
  void aFlavorOverridesTheDefaultProviderAndOvnHasNoZones() {
    cloud.settings().defaultProvider("ovn");
    cloud.loadBalancers().addZone("east");
    var flavor = "'flavor_id':'" + cloud.loadBalancers().addFlavor("big") + "'";

    assertThat(body(createBalancer(flavor)).at("/loadbalancer/provider").stringValue())
        .isEqualTo("amphora");
    assertThat(createBalancer("'provider':'ovn'," + flavor).status()).isEqualTo(400);
    assertThat(createBalancer("'availability_zone':'east'").status()).isEqualTo(501);
  }
}
