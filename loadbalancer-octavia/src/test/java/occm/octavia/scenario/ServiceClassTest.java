package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import occm.core.model.Service;
import occm.octavia.inspect.Scope;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceClassTest extends LoadBalancerScenario {
  private static final String OURS = "example.com/octavia";
  private static final String KEY = "load-balancer-class=" + OURS;
  private static final String ONLY = "load-balancer-class-only=true";
  private static final String NOT_SERVED = "LoadBalancerClassNotServed";

  @Test
  void theClassIsServedBesideServicesWithoutOne() {
    cluster.configure(KEY);
    kube.create(aService("plain"));
    kube.create(aService("other").ofClass("example.com/other"));
    create(aService("web").ofClass(OURS));

    assertServes("web");
    assertServes("plain");
    assertThat(kube.get("other").hasFinalizer()).isFalse();
    assertConverged();

    kube.delete("plain");
    delete("web");

    assertThat(kube.find("web")).isEmpty();
    assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "example.com/other"})
  void anotherControllersFinalizerOutlastsAChangeOfTypeAndADeletion(String itsClass) {
    cluster.configure(KEY, ONLY);
    kube.create(aService("other").ofClass(itsClass));
    kube.publish("other", "192.0.2.1");
    settle();

    edit("other", other -> other.type("ClusterIP"));
    delete("other");

    assertThat(kube.get("other").hasFinalizer()).isTrue();
    assertThat(kube.writes).isZero();
    assertThat(kube.events).isEmpty();
    assertThat(cloud.calls().all()).isEmpty();
  }

  @Test
  void aChangeOfTypeThatClearedTheClassIsCleanedUpAfterARestart() {
    cluster.configure(KEY, ONLY);
    create(aService("web").ofClass(OURS));
    cluster.stop();

    edit("web", web -> web.type("ClusterIP"));

    assertNothingLeft();
    assertThat(kube.get("web").hasFinalizer()).isFalse();
    assertThat(kube.get("web").condition()).isEmpty();
  }

  /** A crash can follow any write, and then only the condition shows whose the finalizer is. */
  @Test
  void theFinalizerIsNeverStoredWithoutTheCondition() {
    cluster.configure(KEY, ONLY);
    var stored = new ArrayList<Service>();
    kube.admission =
        service -> {
          stored.add(service);
          return service;
        };

    create(aService("web").ofClass(OURS));
    edit("web", web -> web.type("ClusterIP"));

    assertThat(stored)
        .filteredOn(Service::hasFinalizer)
        .isNotEmpty()
        .allMatch(service -> service.condition().isPresent());
    assertThat(stored.getLast().hasFinalizer()).isFalse();
  }

  @Test
  void aServiceThatMovesToAnotherClassLosesItsLoadBalancerAndConditionButNotTheFinalizer() {
    cluster.configure(KEY);
    create(aService("web").ofClass(OURS));

    kube.edit("web", web -> web.type("ClusterIP"));
    edit("web", web -> web.type("LoadBalancer").ofClass("example.com/other"));
    delete("web");

    assertNothingLeft();
    assertThat(kube.get("web").hasFinalizer()).isTrue();
    assertThat(kube.get("web").condition()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'', load-balancer-class-only off", OURS + ", load-balancer-class = " + OURS})
  void aServiceThatTheKeysNoLongerSelectKeepsServingAndIsReported(String itsClass, String fix) {
    deselect(itsClass);
    int writes = kube.writes;

    assertNoWrites(
        () -> {
          cluster.addNode("c");
          cluster.runSeconds(2 * DRIFT_CHECK);
        });

    assertServes("web");
    assertThat(kube.writes).isEqualTo(writes);
    assertThat(kube.message(NOT_SERVED)).contains(fix);
    assertThat(count(NOT_SERVED)).isOne();

    cluster.configure(KEY);
    settle();

    assertThat(members()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", OURS})
  void itsLoadBalancerStillGoesWithIt(String itsClass) {
    deselect(itsClass);
    settle();

    delete("web");

    assertThat(kube.find("web")).isEmpty();
    assertNothingLeft();
    assertThat(count(NOT_SERVED)).isZero();
  }

  @Test
  void itIsNoOrphanUntilATeardown() {
    deselect("");
    var operator = new Operator(cluster, cloud, time);

    assertThat(operator.orphans(new Scope.Live(operator::view, false)).search().run().orphans())
        .isEmpty();
    assertThat(operator.orphans(new Scope.Live(operator::view, true)).search().run().orphans())
        .hasSize(2);
  }

  @Test
  void itsSharedLoadBalancerOutlastsTheHostEvenInError() {
    cluster.configure(KEY);
    create(aService("host").ofClass(OURS));
    var id = idOf("host");
    create(aService("guest").tcp(81).with("load-balancer-id", id));
    cluster.configure(KEY, ONLY);
    cloud.loadBalancers().fail(id);

    delete("host");

    assertThat(text(only("loadbalancers"), "id")).isEqualTo(id);
  }

  @Test
  void servicesAreCountedByTheirReason() {
    kube.create(aService("typo").tcp(81).with("connection-limit", "many"));
    create(aService("web"));
    assertThat(List.of(count("Ready"), count("InvalidSetting"))).containsExactly(1, 1);

    edit("typo", typo -> typo.without("connection-limit"));
    assertThat(List.of(count("Ready"), count("InvalidSetting"))).containsExactly(2, 0);

    delete("web");
    assertThat(List.of(count("Ready"), count("Deleting"))).containsExactly(1, 0);
  }

  /** Serves {@code web}, and then changes the keys so that they leave it out. */
  private void deselect(String itsClass) {
    cluster.configure(KEY);
    create(aService("web").ofClass(itsClass));
    cluster.configure(itsClass.isEmpty() ? KEY + "\n" + ONLY : "");
  }

  private int count(String reason) {
    return (int)
        cluster
            .controller()
            .meters
            .get("occm_services_by_reason")
            .tag("reason", reason)
            .gauge()
            .value();
  }
}
