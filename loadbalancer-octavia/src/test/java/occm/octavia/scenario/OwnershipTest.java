package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.model.Service;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipTest extends LoadBalancerScenario {
  private final Cluster other = new Cluster(cloud, time, 2);

  /** Another cluster of the same name, with a Service of the same name. */
  private Service theirs(boolean madeByUpstream) {
    other.addNode("theirs");
    other.kube.create(aService("web"));
    other.runSeconds(40);
    other.stop();
    if (madeByUpstream) {
      byHand(
          "PUT",
          "loadbalancers/" + text(only("loadbalancers"), "id"),
          "{'loadbalancer':{'tags':['" + WEB + "']}}");
      byHand(
          "PUT",
          "listeners/" + text(only("listeners"), "id"),
          "{'listener':{'tags':['" + WEB + "']}}");
    }
    return other.kube.get("web");
  }

  private static ServiceDraft restored(Service backup) {
    var draft = aService("web");
    backup.annotations().forEach(draft::with);
    return draft;
  }

  @ParameterizedTest
  @CsvSource({
    "false, false, kubernetes",
    "true, false, kubernetes",
    "false, true, kubernetes",
    "true, true, kubernetes",
    "false, true, renamed",
    "true, true, renamed"
  })
  void anotherClustersNamesakeIsNeitherChangedNorDeleted(
      boolean madeByUpstream, boolean withAnnotations, String clusterName) {
    var backup = theirs(madeByUpstream);
    cluster.name = clusterName;

    assertNoWrites(
        () -> {
          create(withAnnotations ? restored(backup) : aService("web"));
          delete("web");
        });

    assertThat(failure())
        .contains(
            "--cluster-name",
            "loadbalancer.openstack.org/adopt: " + text(only("loadbalancers"), "id"));
    assertThat(kube.find("web")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theOperatorsMarkTakesItOverAndItsOldClusterLetsGo(boolean madeByUpstream) {
    var backup = theirs(madeByUpstream);

    var id = text(only("loadbalancers"), "id");
    assertNoWrites(() -> create(restored(backup).with("adopt", id)));

    new Operator(cluster, cloud, time).mark(id, "web");
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(kube.get("web").annotations()).doesNotContainKey(ServiceDraft.full("adopt"));
    assertThat(kube.reasons()).containsOnlyOnce("AdoptedLoadBalancer");

    assertThat(kube.get("web").ingress()).isEqualTo(backup.ingress());
    assertThat(rows(members(), "name")).containsExactlyInAnyOrder("a", "b");
    for (var collection : List.of("loadbalancers", "listeners", "floatingips")) {
      assertThat(strings(only(collection), "tags"))
          .filteredOn(tag -> tag.startsWith("occm_"))
          .containsExactlyInAnyOrder(
              "occm_cluster_" + kube.get("kubernetes").uid(),
              "occm_service_" + kube.get("web").uid());
    }
    other.kube.delete("web");
    assertNoWrites(() -> other.runSeconds(40));
  }

  @Test
  void aGuestOfAnotherClusterManagesItsOwnListenersAndNoMore() {
    theirs(true);
    var before = rows(octavia("listeners"), "id", "name");
    cluster.name = "second";
    cluster.configure("namespace-isolation=false");

    create(aService("guest").tcp(443).with("load-balancer-id", text(only("loadbalancers"), "id")));
    assertThat(octavia("listeners")).hasSize(2);
    delete("guest");

    assertThat(rows(octavia("listeners"), "id", "name")).isEqualTo(before);
    assertThat(text(only("loadbalancers"), "name")).isEqualTo(WEB);
    assertThat(strings(only("loadbalancers"), "tags")).containsExactly(WEB);
  }

  @Test
  void aServiceMadeAgainInThisClusterGetsItsLoadBalancerBack() {
    create(aService("web"));
    var address = address("web");
    cluster.stop();
    kube.setFinalizers("web", List.of());
    kube.delete("web");

    create(aService("web"));

    assertThat(address("web")).isEqualTo(address);
    assertThat(strings(only("floatingips"), "tags"))
        .contains("occm_service_" + kube.get("web").uid());
  }

  @Test
  void aListenerMadeByHandStays() {
    create(aService("web"));
    byHand(
        "POST",
        "listeners",
        "{'listener':{'name':'stats','protocol':'TCP','protocol_port':9000,'loadbalancer_id':'%s'}}"
            .formatted(idOf("web")));

    assertConverged();
  }

  @Test
  void aNewClusterNameRenamesEverythingInPlace() {
    cluster.configure("create-monitor=true");
    create(aService("web"));
    create(aService("guest").tcp(443).with("load-balancer-id", idOf("web")));
    cluster.name = "prod";
    cluster.stop();
    cloud.calls().clear();

    settle();

    assertThat(cloud.calls().writes()).allMatch(call -> call.method().equals("PUT"));
    assertThat(text(only("loadbalancers"), "name")).isEqualTo("kube_service_prod_default_web");
    for (var collection : List.of("loadbalancers", "listeners", "pools", "healthmonitors")) {
      assertThat(octavia(collection).toString()).doesNotContain("kube_service_kubernetes_");
    }
    assertConverged();
    delete("web");
    delete("guest");
    assertNothingLeft();
  }
}
