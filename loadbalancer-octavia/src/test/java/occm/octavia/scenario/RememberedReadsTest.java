package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import occm.sim.octavia.ChildKind;
import org.junit.jupiter.api.Test;

/**
 * A change of members rests on an earlier read. None of what happened since may be lost or
 * overlooked for that.
 */
class RememberedReadsTest extends LoadBalancerScenario {
  private void weigh(int pool, int weight) {
    var path = "pools/" + text(octavia("pools").get(pool), "id") + "/members";
    byHand(
        "PUT",
        path + "/" + text(octavia(path).getFirst(), "id"),
        "{'member':{'weight':%d}}".formatted(weight));
  }

  @Test
  void aWeightThatWasSetBetweenTwoOfOurWritesStays() {
    create(aService("web").tcp(80, 81));
    kube.deleteNode("b");
    cluster.runSeconds(1);
    time.advance(Duration.ofSeconds(2));
    weigh(1, 7);
    settle();
    assertThat(rows(members(), "name", "weight")).containsExactly("a 1", "a 7");
  }

  @Test
  void anEditByHandSinceTheLastReadIsSeenAndRepaired() {
    create(aService("web"));
    byHand(
        "PUT", "listeners/" + text(only("listeners"), "id"), "{'listener':{'connection_limit':7}}");
    cluster.addNode("c");
    settle();
    assertThat(text(only("listeners"), "connection_limit")).isEqualTo("-1");
  }

  @Test
  void aLoadBalancerThatAnotherClusterHasAdoptedGetsNoMember() {
    create(aService("web"));
    byHand(
        "PUT",
        "loadbalancers/" + idOf("web"),
        "{'loadbalancer':{'tags':['%s','occm_cluster_other','occm_service_other']}}"
            .formatted(WEB));
    assertNoWrites(
        () -> {
          cluster.addNode("c");
          settle();
        });
  }

  @Test
  void aMemberWriteThatEndsInErrorIsNoticed() {
    create(aService("web"));
    cloud.loadBalancers().failNextWrites(ChildKind.MEMBER, 1);
    cluster.addNode("c");
    settle();
    assertThat(cloud.targets(address("web"), 80)).hasSize(3);
  }

  @Test
  void anOctaviaWithoutTagsIsNotSearchedByTag() {
    cloud.settings().octaviaMinorVersion(4);
    create(aService("web"));
    cloud.calls().clear();

    cluster.addNode("c");
    settle();

    assertThat(members()).hasSize(3);
    assertThat(cloud.calls().all()).allMatch(call -> call.status() < 400);
  }

  @Test
  void steadyChangeHidesNoDrift() {
    create(aService("web"));
    cloud
        .tenant()
        .put(
            occm.sim.http.Service.NETWORK,
            "floatingips/" + text(only("floatingips"), "id"),
            "{\"floatingip\":{\"port_id\":null}}");
    for (int second = 0; second < DRIFT_CHECK; second++) {
      cluster.addNode("n" + second);
      cluster.runSeconds(1);
    }
    assertThat(text(only("floatingips"), "port_id")).isNotEmpty();
  }

  @Test
  void anEditedMemberShowsAtTheNextCheckAmongManyPools() {
    IntStream.range(0, 12).forEach(index -> kube.create(aService("web-" + index)));
    settle();
    var path = "pools/" + text(octavia("pools").getLast(), "id") + "/members";
    byHand(
        "PUT", path + "/" + text(octavia(path).getFirst(), "id"), "{'member':{'monitor_port':9}}");
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(rows(members(), "monitor_port")).containsOnly("");
  }

  @Test
  void afterARefusedWriteTheNextPoolIsReadBeforeItIsWritten() {
    cluster.addNode("c");
    create(aService("web").tcp(80, 81));
    kube.deleteNode("c");
    cluster.runSeconds(2);
    time.advance(Duration.ofSeconds(2));
    weigh(1, 7);
    var refused = "lbaas/pools/%s/members".formatted(text(octavia("pools").getFirst(), "id"));
    cloud.faults().always(call -> call.is("PUT", refused), new Fault.Status(403));

    kube.deleteNode("b");
    settle();

    assertThat(rows(members(), "name", "weight")).containsExactly("a 1", "b 1", "a 7");
  }
}
