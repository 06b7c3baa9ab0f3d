package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import occm.core.model.ServicePort.Protocol;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import occm.sim.octavia.ChildKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ready is True only while traffic flows as the Service asks. */
class ReadinessTest extends LoadBalancerScenario {
  @ParameterizedTest
  @ValueSource(strings = {"listeners", "pools", "healthmonitors", "members"})
  void aChildInErrorIsRepairedAndThePoolFollowsTheNodes(String collection) {
    create(aService("web").with("enable-health-monitor", "true"));
    cloud
        .loadBalancers()
        .failChild(
            text(collection.equals("members") ? members().getFirst() : only(collection), "id"));

    cluster.addNode("c");
    settle();

    assertThat(rows(members(), "name", "provisioning_status"))
        .containsExactlyInAnyOrder("a ACTIVE", "b ACTIVE", "c ACTIVE");
    // A monitor that no write put in ERROR holds up no member, and shows only in a drift check.
    cluster.runSeconds(collection.equals("healthmonitors") ? DRIFT_CHECK : 0);
    assertThat(
            text(
                collection.equals("members") ? only("pools") : only(collection),
                "provisioning_status"))
        .isEqualTo("ACTIVE");
    assertServes("web");
    assertConverged();
  }

  @Test
  void aPoolThatCannotBeRepairedIsReplaced() {
    create(aService("web"));
    var old = text(only("pools"), "id");
    cloud.loadBalancers().failChild(old);
    cloud.loadBalancers().failNextWrites(ChildKind.POOL, 1);

    cluster.runSeconds(DRIFT_CHECK + 40);

    assertThat(failure()).contains("pool of TCP 80 in ERROR");
    assertThat(text(only("pools"), "id")).isNotEqualTo(old);
    assertServes("web");
  }

  @Test
  void rangesThatEndInErrorAreRetriedWithBackOffAndAreNotReadyUntilTheyHold() {
    create(aService("web"));
    cloud.loadBalancers().failNextWrites(ChildKind.LISTENER, 1000);
    cloud.calls().clear();

    edit("web", web -> web.from("192.0.2.0/24"));
    cluster.addNode("c");
    cluster.runSeconds(600);

    assertThat(condition("web")).isEqualTo("False LoadBalancerChildInError");
    assertThat(address("web")).isNotEmpty();
    assertThat(cloud.calls().writes())
        .hasSizeBetween(3, 9)
        .allMatch(call -> call.is("PUT", "lbaas/listeners/*"));

    cloud.loadBalancers().failNextWrites(ChildKind.LISTENER, 0);
    cluster.runSeconds(900);

    assertThat(condition("web")).isEqualTo("True Ready");
    assertThat(cloud.carries("192.0.2.1", address("web"), 80)).isTrue();
    assertThat(cloud.carries("198.51.100.1", address("web"), 80)).isFalse();
  }

  @Test
  void childrenThatOctavia11LeavesPendingAreNoFaultAndStillFollowTheNodes() {
    cloud.settings().childrenStayPending(true);
    create(aService("web"));
    assertThat(condition("web")).isEqualTo("True Ready");
    assertConverged();

    cluster.addNode("c");
    settle();

    assertThat(members()).hasSize(3);
  }

  @Test
  void aRefusalThatOutlastsEveryPendingStateIsReported() {
    create(aService("web"));
    // As if a child were immutable, though it shows as ACTIVE.
    cloud.beforeWrite(_ -> cloud.loadBalancers().stick(idOf("web")));
    cloud.afterWrite(_ -> cloud.loadBalancers().release(idOf("web")));

    cluster.addNode("c");
    settle();

    assertThat(condition("web")).isEqualTo("False LoadBalancerImmutable");
  }

  @Test
  void aPortWithoutANodePortIsNotReady() {
    create(aService("web").tcp().port(Protocol.TCP, 80, 0));

    assertThat(condition("web")).isEqualTo("False NoMembers");
    assertThat(explanation("web")).contains("allocateLoadBalancerNodePorts");
    assertThat(address("web")).isNotEmpty();

    edit("web", web -> web.tcp(80));

    assertServes("web");
  }

  @Test
  void aChangeThatWaitsForRecreateIsNotReady() {
    create(aService("web"));

    edit(
        "web",
        web ->
            web.with("subnet-id", ids.storageSubnetId())
                .with("member-subnet-id", ids.privateSubnetId())
                .internal());

    assertThat(condition("web")).isEqualTo("False LoadBalancerChangeNeedsRecreate");
    assertThat(cloud.carries(address("web"), 80)).isTrue();

    followAnnotationIn("web", explanation("web"));

    assertThat(text(only("loadbalancers"), "vip_subnet_id")).isEqualTo(ids.storageSubnetId());
    assertThat(condition("web")).isEqualTo("True Ready");
  }

  @Test
  void aListenerWhoseCreateHasHadNoAnswerIsNotReady() {
    create(aService("web"));
    byHand("DELETE", "listeners/" + text(only("listeners"), "id"), "");
    cloud
        .faults()
        .once(
            call -> call.is("POST", "lbaas/listeners"),
            new Fault.LateCommit(Duration.ofSeconds(100)));
    cluster.stop();
    var seen = new ArrayList<String>();
    kube.admission =
        service -> {
          service
              .condition()
              .ifPresent(
                  written -> seen.add(written.status() + " " + cloud.carries(address("web"), 80)));
          return service;
        };

    cluster.runSeconds(DRIFT_CHECK * 2);

    assertThat(seen).contains("False false").doesNotContain("True false");
    assertServes("web");
  }

  @Test
  void aRepairOfAListenerIsProvisioningButAChangeOfMembersStaysReady() {
    create(aService("web"));
    var seen = new ArrayList<String>();
    kube.admission =
        service -> {
          seen.add(service.condition().orElseThrow().reason());
          return service;
        };

    cluster.addNode("c");
    settle();
    assertThat(seen).isEmpty();

    byHand("DELETE", "listeners/" + text(only("listeners"), "id"), "");
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(seen).containsExactly("Provisioning", "Ready");
  }
}
