package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.SCTP;
import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest extends LoadBalancerScenario {
  @Test
  void aServiceGetsEverythingUnderUpstreamsNames() {
    cluster.configure("create-monitor=true", "manage-security-groups=true");
    create(aService("web").port(UDP, 53).port(SCTP, 99));

    var service = kube.get("web");
    var stamps =
        List.of("occm_cluster_" + kube.get("kubernetes").uid(), "occm_service_" + service.uid());
    var root = only("loadbalancers");
    assertThat(rows(List.of(root), "name", "description", "vip_subnet_id"))
        .containsExactly(
            WEB
                + " Kubernetes external service default/web from cluster kubernetes "
                + ids.privateSubnetId());
    assertThat(strings(root, "tags")).containsExactlyInAnyOrder(WEB, stamps.get(0), stamps.get(1));
    assertThat(rows(octavia("listeners"), "name", "protocol", "protocol_port"))
        .containsExactlyInAnyOrder(
            "listener_0_" + WEB + " TCP 80",
            "listener_1_" + WEB + " UDP 53",
            "listener_2_" + WEB + " SCTP 99");
    assertThat(rows(octavia("pools"), "name", "protocol"))
        .containsExactlyInAnyOrder(
            "pool_0_" + WEB + " TCP", "pool_1_" + WEB + " UDP", "pool_2_" + WEB + " SCTP");
    assertThat(
            rows(
                octavia("healthmonitors"),
                "name",
                "type",
                "delay",
                "timeout",
                "max_retries",
                "max_retries_down"))
        .containsExactlyInAnyOrder(
            "monitor_0_" + WEB + " TCP 5 3 1 3",
            "monitor_1_" + WEB + " UDP-CONNECT 5 3 1 3",
            "monitor_2_" + WEB + " SCTP 5 3 1 3");
    assertThat(rows(members(), "name", "address", "protocol_port"))
        .hasSize(6)
        .contains("a " + a.address() + " 30080", "b " + b.address() + " 30053");
    var floating = only("floatingips");
    assertThat(text(floating, "description"))
        .isEqualTo(
            "Floating IP for Kubernetes external service default/web from cluster kubernetes");
    assertThat(strings(floating, "tags")).containsExactlyInAnyOrderElementsOf(stamps);
    assertThat(rows(groups(), "name", "description"))
        .containsExactly(
            "lb-sg-"
                + service.uid()
                + "-default-web Security Group for default/web Service LoadBalancer in cluster kubernetes");
    assertThat(service.ingress())
        .containsExactly(new Ingress(text(floating, "floating_ip_address"), "", "VIP"));
    assertThat(service.annotations())
        .isEqualTo(
            Map.of(
                "loadbalancer.openstack.org/load-balancer-id",
                text(root, "id"),
                "loadbalancer.openstack.org/load-balancer-address",
                address("web")));
    assertThat(service.hasFinalizer()).isTrue();
    assertThat(service.condition().orElseThrow().status()).isEqualTo("True");
    assertThat(kube.reasons()).containsExactly("EnsuringLoadBalancer", "EnsuredLoadBalancer");
    assertConverged();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cascade-delete=true",
        "cascade-delete=false",
        "provider-requires-serial-api-calls=true"
      })
  void deletionLeavesNothing(String setting) {
    cluster.configure("create-monitor=true", "manage-security-groups=true", setting);
    create(aService("web").tcp(80, 443));
    assertThat(address("web")).startsWith("203.0.113.");

    delete("web");

    assertNothingLeft();
    assertThat(kube.find("web")).isEmpty();
    assertThat(kube.reasons()).endsWith("DeletingLoadBalancer", "DeletedLoadBalancer");
    assertThat(cloud.calls().count(call -> call.query().contains("cascade")))
        .isEqualTo(setting.endsWith("false") ? 0 : 1);
  }

  @Test
  void portEditsAreAppliedInPlace() {
    create(aService("web").tcp(80, 81));
    var before = List.of(idOf("web"), address("web"));

    edit("web", web -> web.tcp(443).port(TCP, 80, 31_000).port(UDP, 80));

    assertThat(rows(octavia("listeners"), "protocol", "protocol_port"))
        .containsExactlyInAnyOrder("TCP 443", "TCP 80", "UDP 80");
    assertThat(rows(members(), "protocol_port")).containsOnly("30443", "31000", "30080").hasSize(6);
    assertThat(List.of(idOf("web"), address("web"))).isEqualTo(before);
    assertConverged();
  }

  @Test
  void aTypeChangeAwayAndBackStartsAfresh() {
    create(aService("web"));

    edit("web", web -> web.type("ClusterIP"));
    assertNothingLeft();
    assertThat(kube.get("web").annotations()).isEmpty();
    assertThat(kube.get("web").finalizers()).isEmpty();
    assertThat(kube.get("web").condition()).isEmpty();

    edit("web", web -> web.type("LoadBalancer"));
    assertThat(address("web")).isEqualTo(text(only("floatingips"), "floating_ip_address"));
  }

  @Test
  void annotationsThatUpstreamLeftBehindDoNotBlockANewLoadBalancer() {
    create(
        aService("web")
            .with("load-balancer-id", UUID.randomUUID().toString())
            .with("load-balancer-address", "203.0.113.9"));

    assertThat(idOf("web")).isEqualTo(text(only("loadbalancers"), "id"));
  }

  @Test
  void theRestIsCleanedUpWhenTheLoadBalancerHasAlreadyGone() {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    byHand("DELETE", "loadbalancers/" + idOf("web") + "?cascade=true", "");

    delete("web");

    assertNothingLeft();
    assertThat(kube.find("web")).isEmpty();
  }

  @Test
  void aServiceDeletedWhileItBootsLeavesNothing() {
    cluster.configure("manage-security-groups=true");
    kube.create(aService("web"));
    cluster.runSeconds(2);
    assertThat(text(only("loadbalancers"), "provisioning_status")).isEqualTo("PENDING_CREATE");

    delete("web");

    assertNothingLeft();
  }

  @Test
  void aServiceThatVanishesIsCleanedUpFromItsLastCopy() {
    create(aService("web"));
    cluster.controller().cache.freeze();
    kube.setFinalizers("web", List.of());
    kube.delete("web");
    cluster.controller().cache.thaw();
    settle();

    assertNothingLeft();
  }

  @Test
  void aDeletedServiceThatAnotherFinalizerKeepsLosesItsAddress() {
    create(aService("web"));
    kube.setFinalizers("web", List.of(Service.FINALIZER, "example.com/backup"));

    delete("web");

    assertThat(kube.get("web").finalizers()).containsExactly("example.com/backup");
    assertThat(address("web")).isEmpty();
  }

  @Test
  void aServiceOfAnotherClassKeepsItsFinalizer() {
    kube.create(aService("web").ofClass("example.com/other"));
    kube.setFinalizers("web", List.of(Service.FINALIZER));

    delete("web");

    assertThat(kube.get("web").hasFinalizer()).isTrue();
    assertThat(cloud.calls().all()).isEmpty();
  }

  @Test
  void aSlowLoadBalancerDelaysNoOtherAndIsReported() {
    cluster.configure("max-concurrent-creates=2");
    cloud.loadBalancers().stickNextBoot();
    create(aService("slow"));
    create(aService("web"));
    assertThat(address("web")).isNotEmpty();

    cluster.runSeconds(660);

    assertThat(failure()).contains("has been pending for over 10 minutes");
    assertThat(octavia("loadbalancers")).hasSize(2);
  }

  @Test
  void onlySoManyBootAtOnce() {
    cluster.configure("max-concurrent-creates=2");
    IntStream.range(0, 5).forEach(index -> kube.create(aService("web" + index)));

    cluster.runSeconds(3);
    assertThat(octavia("loadbalancers")).hasSize(2);

    cluster.runSeconds(20);
    assertThat(floatingIps()).hasSize(5);
  }

  static Stream<Fault> lostCreates() {
    return Stream.of(
        new Fault.Slow(Duration.ofSeconds(90)),
        new Fault.LateCommit(Duration.ofSeconds(100)),
        new Fault.AnswerLost(),
        new Fault.Hang(),
        new Fault.GatewayPageAfterCommit(504));
  }

  @ParameterizedTest
  @MethodSource("lostCreates")
  void aCreateWithNoAnswerMakesNoTwin(Fault fault) {
    cloud.faults().once(call -> call.is("POST", "lbaas/loadbalancers"), fault);
    kube.create(aService("web"));

    cluster.runSeconds(240);

    assertThat(idOf("web")).isEqualTo(text(only("loadbalancers"), "id"));
    assertThat(cloud.calls().count(call -> call.method().equals("DELETE"))).isZero();
  }

  @Test
  void ofTwinsThePublishedOneSurvives() {
    create(aService("web"));
    var published = only("loadbalancers");
    byHand(
        "POST",
        "loadbalancers",
        "{'loadbalancer':{'name':'%s','vip_subnet_id':'%s','tags':%s}}"
            .formatted(WEB, ids.privateSubnetId(), published.path("tags")));

    cluster.runSeconds(DRIFT_CHECK);

    assertThat(text(only("loadbalancers"), "id")).isEqualTo(text(published, "id"));
  }

  @Test
  void aQuotaRefusalIsReportedInOpenStacksWordsAndHeals() {
    cloud.settings().quota(Quota.FLOATING_IPS, 0);
    create(aService("web"));
    assertThat(failure()).contains("Quota exceeded", "req-");
    assertThat(kube.get("web").condition().orElseThrow().reason()).isEqualTo("QuotaExceeded");
    int writes = kube.writes;
    settle();
    assertThat(kube.writes).isEqualTo(writes);

    cloud.settings().quota(Quota.FLOATING_IPS, 1);
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(address("web")).isNotEmpty();
  }

  @Test
  void anUnknownOctaviaVersionStopsEveryWrite() {
    cloud
        .faults()
        .always(
            call -> call.service() == occm.sim.http.Service.LOAD_BALANCER && call.path().isEmpty(),
            new Fault.Status(500));

    assertNoWrites(() -> create(aService("web").from("10.0.0.0/8")));

    assertThat(failure()).contains("Octavia answered 500");
  }

  @Test
  void inAnotherProjectNothingIsCreatedAndNoFinalizerReleased() {
    create(aService("old"));
    kube.editNode("a", node -> node.providerId("openstack:///elsewhere-a"));
    kube.editNode("b", node -> node.providerId("openstack:///elsewhere-b"));

    assertNoWrites(
        () -> {
          create(aService("web"));
          delete("old");
        });

    assertThat(kube.get("old").hasFinalizer()).isTrue();
    assertThat(kube.get("web").condition().orElseThrow().reason()).isEqualTo("WrongProject");
  }

  @Test
  void whatTheApiServerDropsStartsNoWriteLoop() {
    kube.admission =
        service ->
            ApiServer.copy(
                service,
                service.deleting(),
                service.finalizers(),
                Map.of(),
                service.ingress().stream()
                    .map(entry -> new Ingress(entry.ip(), entry.hostname(), ""))
                    .toList(),
                Optional.empty());
    create(aService("web"));
    cluster.runSeconds(DRIFT_CHECK);
    int writes = kube.writes;

    assertNoWrites(() -> cluster.runSeconds(3 * DRIFT_CHECK));

    assertThat(kube.writes).isEqualTo(writes);
    assertThat(address("web")).isNotEmpty();
  }

  @Test
  void aStaleCacheExposesNothing() {
    kube.create(aService("web"));
    cluster.runSeconds(2);
    cluster.controller().cache.freeze();
    edit("web", ServiceDraft::internal);

    assertThat(cloud.calls().count(call -> call.is("POST", "floatingips"))).isZero();
  }

  @Test
  void aRestartReadsInBulk() {
    cluster.configure("create-monitor=true", "manage-security-groups=true");
    IntStream.range(0, 20).forEach(index -> kube.create(aService("web" + index)));
    settle();
    cluster.stop();

    assertNoWrites(this::settle);
    assertThat(cloud.calls().count())
        .as("one read of members per pool, and a few lists")
        .isLessThanOrEqualTo(20 + 12);

    cloud.calls().clear();
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(cloud.calls().count()).isLessThanOrEqualTo(10);
  }
}
