package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A typo is never silent, and never opens what was meant to be closed. */
class TyposTest extends LoadBalancerScenario {
  @ParameterizedTest
  @CsvSource({
    "proxy_protocol, true, LoadBalancerAnnotationUnknown",
    "loadbalancer.openstack.com/proxy-protocol, true, LoadBalancerAnnotationUnknown",
    "load-balancer-id, not an ID, SyncLoadBalancerFailed"
  })
  void oneOnASettledServiceIsReportedAtOnce(String name, String value, String reason) {
    cluster.configure("drift-check-interval=0");
    create(aService("web"));

    edit("web", web -> web.with(name, value));

    assertThat(kube.message(reason)).contains(ServiceDraft.full(name));
  }

  @ParameterizedTest
  @CsvSource({
    "service.beta.kubernetes.io/openstack-internal-loadbalancer, true",
    "service.kubernetes.io/openstack-internal-load-balancer, true",
    "service.beta.kubernetes.io/openstack-load-balancer-internal, true",
    "loadbalancer.openstack.org/internal, true",
    "service.beta.kubernetes.io/loadbalancer-source-range, 10.0.0.0/8",
    "loadbalancer.openstack.org/source-ranges, 10.0.0.0/8"
  })
  void aMisspeltRestrictionOpensNothingUntilItIsRenamed(String name, String value) {
    assertNoWrites(() -> create(aService("web").with(name, value)));

    var meant = failure().replaceAll(".*Rename it to (\\S+),.*", "$1");
    edit("web", web -> web.without(name).with(meant, value));

    assertThat(condition("web")).isEqualTo("True Ready");
    assertThat(floatingIps().isEmpty() || !cloud.carries("198.51.100.1", address("web"), 80))
        .isTrue();
  }

  @Test
  void aMisspeltRestrictionLeavesAServingServiceButItIsNotReady() {
    create(aService("web"));

    assertNoWrites(() -> edit("web", web -> web.with("internal", "true")));

    assertThat(condition("web")).isEqualTo("False LoadBalancerRestrictionMisspelt");
  }

  @Test
  void otherCloudsAnnotationsAreNoTypos() {
    create(
        aService("web")
            .with("service.beta.kubernetes.io/aws-load-balancer-internal", "true")
            .with("service.beta.kubernetes.io/azure-load-balancer-internal", "true")
            .with("dnsmasq.network.openstack.org/hostname", "web"));

    assertThat(kube.reasons()).containsExactly("EnsuringLoadBalancer", "EnsuredLoadBalancer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "interal-lb = true",
        "internal = true",
        "[LoadBalancerPolcy \"x\"]\nrequire = internal",
        "[LoadBalancr]\ninternal-lb = true"
      })
  void aMisspeltRestrictionInCloudConfOpensNothingNew(String lines) {
    create(aService("live"));
    cluster.configure(lines);

    assertNoWrites(
        () -> {
          kube.edit("live", live -> live.tcp(80, 81));
          create(aService("web"));
        });

    assertThat(List.of(condition("web"), condition("live")))
        .containsOnly("False LoadBalancerRestrictionMisspelt");
    cluster.addNode("c");
    settle();
    assertThat(cloud.targets(address("live"), 80)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"interal-lb = false", "creat-monitor = true", "[Unheard]\nof = 1"})
  void anyOtherTypoInCloudConfStopsNothing(String lines) {
    cluster.configure(lines);

    create(aService("web"));

    assertServes("web");
  }
}
