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
