package occm.app.command;

import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.model.Outcome;
import occm.sim.Fault;
import occm.sim.Server;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdoptTest extends Shell {
  private static final String FORMER = "occm_cluster_22222222-2222-2222-2222-222222222222";
  private static final String LIVE = "occm_cluster_33333333-3333-3333-3333-333333333333";

  private String abandoned;
  private String doubtful;

  @BeforeEach
  void oneClusterHasGoneAndAnotherStillRuns() {
    node("a");
    var gone = cloud.servers().add("gone");
    abandoned = namesake("web", FORMER, gone);
    doubtful = namesake("api", LIVE, cloud.servers().add("live"));
    cloud.servers().delete(gone.id());
    service("web", "");
    service("api", "");
    service("new", "");
    cloud.calls().clear();
  }

  @Test
  void listingWritesNothingAndTheJsonIsStable() {
    var outcome = run("adopt", "-o", "json");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.json().propertyNames()).containsExactly("adoptions", "errors");
    assertThat(outcome.json().at("/adoptions/0").propertyNames())
        .containsExactly(
            "service",
            "region",
            "loadBalancer",
            "address",
            "formerCluster",
            "verdict",
            "evidence",
            "applied",
            "error");
    assertThat(outcome.json().path("adoptions"))
        .map(
            item ->
                Stream.of("service", "loadBalancer", "formerCluster", "verdict", "applied")
                    .map(field -> item.path(field).asString())
                    .toList())
        .containsExactlyInAnyOrder(
            List.of("default/web", abandoned, FORMER, "abandoned", "false"),
            List.of("default/api", doubtful, LIVE, "doubtful", "false"));
    assertThat(run("adopt").out())
        .contains("loadbalancer.openstack.org/adopt=" + abandoned, "2 waiting");
    assertThat(patches).isEmpty();
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @Test
  void applyLeavesALiveClustersLoadBalancerAlone() {
    assertThat(run("adopt", "--apply", "--yes").status()).isEqualTo(2);

    assertThat(patches).singleElement().asString().contains("/web ", "adopt\":\"" + abandoned);
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDoubtfulOneIsTakenByItsIdOrItsClustersTagAndThenNoOtherIs(boolean byTag) {
    run("adopt", "--apply", "--yes", byTag ? LIVE : doubtful);

    assertThat(patches).singleElement().asString().contains("/api ", doubtful);
  }

  @ParameterizedTest
  @CsvSource({"y, 0, 2", "n, 1, 0", "'', 1, 0"})
  void onlyAYesAnnotates(String answer, int status, int annotated) {
    input = answer;

    var outcome = run("adopt", "--apply", FORMER, LIVE);

    assertThat(outcome.err()).contains(abandoned, "which exists", "[y/N]");
    assertThat(outcome.status()).isEqualTo(status);
    assertThat(patches).hasSize(annotated);
  }

  @Test
  void ofTwoNamesakesOneMustBeNamed() {
    var gone = cloud.servers().add("gone-too");
    var twin = namesake("web", FORMER, gone);
    cloud.servers().delete(gone.id());
    services.removeIf(service -> service.contains("api-uid"));

    assertThat(run("adopt", "--apply", "--yes").status()).isEqualTo(2);
    run("adopt", "--apply", "--yes", FORMER).assertRefused("only one");
    assertThat(patches).isEmpty();

    assertThat(run("adopt", "--apply", "--yes", twin).status()).isZero();
    assertThat(patches).singleElement().asString().contains(twin);
  }

  @Test
  void aNameThatIsNotListedStopsEverything() {
    run("adopt", "--apply", "--yes", abandoned, "other").assertRefused("\"other\" names nothing");
    run("adopt", "--apply", "--yes", "").assertRefused("names nothing");
    run("adopt", abandoned).assertRefused("only with --apply");

    assertThat(patches).isEmpty();
  }

  @Test
  void portsThatCannotBeListedAreNeverReadAsAbandoned() {
    cloud
        .faults()
        .always(
            call -> call.toString().contains("fixed_ips=ip_address"), new Fault.GatewayPage(404));

    run("adopt", "--apply", "--yes").assertRefused("404");

    assertThat(patches).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"403, 403", "409, keeps changing"})
  void aRefusedWriteIsAFinding(int status, String words) {
    patchStatus = status;

    var outcome = run("adopt", "--apply", "--yes", FORMER, LIVE);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).contains("not annotated", words, "0 Services annotated");
  }

  @Test
  void aClusterWithoutNamesakesHasNothingToAdopt() {
    services.removeIf(service -> service.contains("api-uid") || service.contains("web-uid"));

    assertThat(run("adopt", "--apply")).isEqualTo(new Outcome(0, "Nothing to adopt.\n", ""));
  }

  private String namesake(String service, String clusterTag, Server member) {
    var body =
        """
        {'loadbalancer': {'name': 'kube_service_kubernetes_default_%s', 'tags': ['%s'], 'vip_subnet_id': '%s',
          'listeners': [{'protocol': 'TCP', 'protocol_port': 80, 'default_pool': {'name': 'p', 'protocol': 'TCP',
            'lb_algorithm': 'ROUND_ROBIN', 'members': [{'address': '%s', 'protocol_port': 30080}]}}]}}"""
            .formatted(
                service,
                clusterTag,
                cloud.topology().privateSubnetId(),
                member.addresses().getFirst());
    return cloud
        .tenant()
        .post(LOAD_BALANCER, "lbaas/loadbalancers", json(body))
        .at("/loadbalancer/id")
        .asString();
  }
}
