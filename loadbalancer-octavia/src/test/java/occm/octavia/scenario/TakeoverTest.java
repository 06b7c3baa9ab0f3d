package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another cluster of the same name serves {@code default/web}, and this one has a copy. */
class TakeoverTest extends LoadBalancerScenario {
  private final Cluster production = new Cluster(cloud, time, 2);
  private final Server productionNode = production.addNode("production");
  private final String id;
  private final String address;

  TakeoverTest() {
    production.kube.create(aService("web"));
    production.runSeconds(40);
    production.stop();
    id = text(only("loadbalancers"), "id");
    address = text(only("floatingips"), "floating_ip_address");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noAnnotationTakesOrDeletesARunningClustersLoadBalancer(boolean tagged) {
    if (!tagged) {
      byHand("PUT", "loadbalancers/" + id, "{'loadbalancer':{'tags':['%s']}}".formatted(WEB));
    }

    assertNoWrites(
        () -> {
          create(aService("web").with("load-balancer-id", id).with("adopt", id));
          assertThat(condition("web")).isEqualTo("False LoadBalancerNotOurs");
          assertThat(explanation("web")).contains("adopt --apply");
          edit(
              "web",
              web -> web.without("adopt").with("bound-to", kube.get("web").uid() + "/" + id));
          assertThat(condition("web")).isEqualTo("False LoadBalancerNotOurs");
          delete("web");
        });

    assertThat(cloud.targets(address, 80)).containsExactly(productionNode.address());
  }

  @ParameterizedTest
  @ValueSource(strings = {"abandoned", "marked"})
  void withProofItIsTakenOverOnceAndTheAnnotationGoes(String proof) {
    create(aService("web"));
    if (proof.equals("marked")) {
      new Operator(cluster, cloud, time).mark(id, "web");
    } else {
      cloud.servers().delete(productionNode.id());
    }

    edit("web", web -> web.with("adopt", id));

    assertServes("web");
    assertThat(address("web")).isEqualTo(address);
    assertThat(kube.get("web").annotations()).doesNotContainKey(ServiceDraft.full("adopt"));
    assertThat(kube.reasons()).containsOnlyOnce("AdoptedLoadBalancer");
    assertThat(strings(only("loadbalancers"), "tags"))
        .noneMatch(tag -> tag.startsWith("occm_adopt_"));
    assertConverged();
  }

  @Test
  void aMarkServesOnlyTheServiceThatItWasSetFor() {
    create(aService("web"));
    new Operator(cluster, cloud, time).mark(id, "web");
    var third = new Cluster(cloud, time, 3);
    third.addNode("third");

    assertNoWrites(
        () -> {
          third.kube.create(aService("web").with("adopt", id));
          third.runSeconds(40);
          third.kube.delete("web");
          third.runSeconds(40);
        });
  }
}
