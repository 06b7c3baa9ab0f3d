package occm.app.command;

import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrphansTest extends Shell {
  private String floatingIp(String... tags) {
    var id =
        cloud
            .tenant()
            .post(
                NETWORK,
                "floatingips",
                json(
                    "{'floatingip':{'floating_network_id':'%s','description':'Floating IP for Kubernetes external service a/b from cluster kubernetes'}}"
                        .formatted(cloud.topology().publicNetworkId())))
            .at("/floatingip/id")
            .asString();
    cloud
        .tenant()
        .put(
            NETWORK,
            "floatingips/" + id + "/tags",
            json("{'tags':%s}".formatted(Stream.of(tags).map("'%s'"::formatted).toList())));
    return id;
  }

  private List<String> remaining() {
    return cloud.tenant().list(NETWORK, "floatingips").stream()
        .map(ip -> ip.path("id").asString())
        .toList();
  }

  @Test
  void listingDeletesNothingAndTheJsonIsStable() {
    assertThat(run("orphans")).isEqualTo(new Outcome(0, "No orphans.\n", ""));
    var id = floatingIp(CLUSTER_TAG);

    var outcome = run("orphans", "-o", "json");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.json())
        .isEqualTo(
            json(
                """
        {'clusterTag': '%s', 'orphans': [{'kind': 'floating_ip', 'id': '%s', 'name': %s, 'verdict': 'proved',
          'evidence': 'it carries this cluster\\u0027s tag', 'deleted': false, 'error': ''}]}"""
                    .formatted(
                        CLUSTER_TAG,
                        id,
                        cloud
                            .tenant()
                            .list(NETWORK, "floatingips")
                            .getFirst()
                            .path("floating_ip_address"))));
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"y, 0, 0", "YES, 0, 0", "n, 1, 1", "yes?, 1, 1", "'', 1, 1"})
  void onlyAYesDeletes(String answer, int status, int left) {
    var id = floatingIp(CLUSTER_TAG);
    input = answer;

    var outcome = run("orphans", "--delete");

    assertThat(outcome.err()).contains(id, "[y/N]");
    assertThat(outcome.status()).isEqualTo(status);
    assertThat(remaining()).hasSize(left);
  }

  @Test
  void whatIsDoubtfulOrKeptGoesOnlyByItsId() {
    floatingIp(CLUSTER_TAG);
    var doubtful = floatingIp();
    var kept = floatingIp(CLUSTER_TAG, "occm_keep");

    assertThat(run("orphans", "--delete", "--yes").status()).isEqualTo(2);
    assertThat(remaining()).containsExactlyInAnyOrder(doubtful, kept);

    assertThat(run("orphans", "--delete", "--yes", doubtful).status()).isZero();
    assertThat(remaining()).containsExactly(kept);
  }

  @Test
  void anIdThatIsNotListedStopsEverything() {
    var ours = floatingIp(CLUSTER_TAG);
    var theirs = floatingIp("occm_cluster_22222222-2222-2222-2222-222222222222");

    run("orphans", "--delete", "--yes", ours, theirs).assertRefused(theirs);
    run("orphans", "--delete", "--yes", "").assertRefused("not the ID");
    assertThat(remaining()).hasSize(2);
  }

  @Test
  void aTeardownByTagNeedsNoApiServer() {
    floatingIp(CLUSTER_TAG);
    secondPageFails = true;

    run("orphans", "--delete", "--yes", "--cluster-tag=" + CLUSTER_TAG).assertRefused("--all");
    run("orphans", "--delete", "--yes", "--all", "--cluster-tag=")
        .assertRefused("not a cluster's tag");
    assertThat(
            run("orphans", "--delete", "--yes", "--all", "--cluster-tag=" + CLUSTER_TAG).status())
        .isZero();
    assertThat(remaining()).isEmpty();
  }

  /** Routes each range to its next hop, through the router that cloud.conf then names. */
  private void route(String... rangesAndHops) {
    var router = cloud.tenant().list(NETWORK, "routers").getFirst().path("id").asString();
    configure("[Route]", "router-id=" + router);
    var routes =
        Stream.of(rangesAndHops)
            .map(one -> "{'destination':'%s','nexthop':'%s'}".formatted((Object[]) one.split("@")));
    cloud
        .tenant()
        .put(
            NETWORK,
            "routers/" + router,
            json("{'router':{'routes':%s}}".formatted(routes.toList())));
  }

  private List<String> routed() {
    return cloud
        .tenant()
        .list(NETWORK, "routers")
        .getFirst()
        .path("routes")
        .findValuesAsString("destination");
  }

  @Test
  void aTeardownRemovesTheClustersRoutesAndAddressPairsAndNoOthers() {
    var own = node("a");
    var other = cloud.servers().add("other").address();
    var port = "ports/" + own.portIds().getFirst();
    cloud
        .tenant()
        .put(
            NETWORK,
            port,
            json(
                "{'port':{'allowed_address_pairs':[{'ip_address':'10.244.0.0/24'},{'ip_address':'192.168.0.0/24'}]}}"));
    route(
        "10.244.0.0/24@" + own.address(),
        "192.168.0.0/24@" + own.address(),
        "10.244.7.0/24@" + other);

    assertThat(run("orphans", "--delete", "--yes").out()).isEqualTo("No orphans.\n");
    assertThat(run("orphans", "--all", "-o", "json").json().findValuesAsString("kind"))
        .containsExactly("route");
    assertThat(run("orphans", "--all", "--delete", "--yes").status()).isZero();

    assertThat(routed()).containsExactlyInAnyOrder("192.168.0.0/24", "10.244.7.0/24");
    assertThat(
            cloud.tenant().list(NETWORK, "ports").stream()
                .flatMap(
                    one ->
                        one
                            .path("allowed_address_pairs")
                            .findValuesAsString("ip_address")
                            .stream()))
        .containsExactly("192.168.0.0/24");
  }

  @Test
  void withoutNodesARouteToAnExistingServerGoesOnlyByItsId() {
    var hop = cloud.servers().add("other").address();
    var gone = hop.replaceFirst("\\d+$", "250");
    route("10.244.0.0/24@" + gone, "10.244.7.0/24@" + hop, "192.168.0.0/24@" + gone);
    var teardown =
        "orphans --all --delete --yes --cluster-cidr=10.244.0.0/16 --cluster-tag=" + CLUSTER_TAG;

    assertThat(run(teardown.split(" ")).status()).isEqualTo(2);
    assertThat(routed()).containsExactlyInAnyOrder("10.244.7.0/24", "192.168.0.0/24");

    assertThat(run((teardown + " 10.244.7.0/24@" + hop).split(" ")).status()).isZero();
    assertThat(routed()).containsExactly("192.168.0.0/24");
  }

  @Test
  void aRouterThatHasGoneDoesNotStopATeardown() {
    floatingIp(CLUSTER_TAG);
    configure("[Route]", "router-id=33333333-3333-3333-3333-333333333333");

    assertThat(run("orphans", "--all", "--delete", "--yes").status()).isZero();
    assertThat(remaining()).isEmpty();
  }

  @Test
  void aPausedClusterLosesNothing() {
    floatingIp(CLUSTER_TAG);
    configure("[Global]", "mode=paused");

    var outcome = run("orphans", "--delete", "--yes");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).contains("not deleted", "paused");
    assertThat(remaining()).hasSize(1);
  }
}
