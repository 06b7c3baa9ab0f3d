package occm.octavia.inspect;

import static java.util.stream.Collectors.toSet;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OrphansTest extends LoadBalancerScenario {
  private static final List<String> WHOLE_LEAK =
      List.of("PROVED SECURITY_GROUP", "PROVED LOAD_BALANCER", "PROVED FLOATING_IP");

  private final Operator operator = new Operator(cluster, cloud, time);
  private final Scope live = new Scope.Live(operator::view, false);
  private final Scope teardown = new Scope.Live(operator::view, true);

  OrphansTest() {
    cluster.configure("manage-security-groups=true");
  }

  @Test
  void aLeakIsDeletedAndNothingElse() throws InterruptedException {
    var other = otherCluster();
    create(aService("stays"));
    var before = everything();
    leak(aService("web"));

    assertNoWrites(() -> assertThat(verdicts(live)).isEqualTo(WHOLE_LEAK));
    assertThat(sweep(live)).isEmpty();

    assertThat(everything()).isEqualTo(before);
    assertThat(new Operator(other, cloud, time).plan("theirs").plan().isPublished()).isTrue();
    assertConverged();
  }

  @Test
  void aFloatingIpThatWasToBeKeptIsSpared() throws InterruptedException {
    leak(aService("web").with("keep-floatingip", "true"));

    sweep(live);

    assertThat(verdicts(live)).containsExactly("KEPT FLOATING_IP");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "load-balancer-id", "adopt", "loadBalancerIP", "status"})
  void anyClaimOfAnyServiceProtectsALoadBalancerAndItsAddress(String claim) {
    leak(aService("web"));
    var address = text(only("floatingips"), "floating_ip_address");
    var heir = aService(claim.equals("name") ? "web" : "heir").type("NodePort");
    switch (claim) {
      case "load-balancer-id", "adopt" ->
          heir.with(claim, text(only("loadbalancers"), "id").toUpperCase(Locale.ROOT));
      case "loadBalancerIP" -> heir.at(address);
      default -> {}
    }
    kube.create(heir);
    if (claim.equals("status")) {
      kube.publish("heir", address);
    }

    assertThat(verdicts(live)).isSubsetOf("DOUBTFUL SECURITY_GROUP");
  }

  @Test
  void aLoadBalancerThatAGuestStillUsesIsWanted() {
    create(aService("web"));
    create(aService("guest").tcp(81).with("load-balancer-id", idOf("web")));
    kube.edit(
        "guest",
        guest ->
            guest
                .without("load-balancer-id")
                .without("load-balancer-address")
                .without("bound-to")
                .type("NodePort"));
    vanish("web");

    assertThat(verdicts(live)).containsExactly("DOUBTFUL SECURITY_GROUP");
  }

  @Test
  void aLoadBalancerThatAnotherClusterJoinedIsOnlyDoubtfulEvenAtTeardown() {
    create(aService("web"));
    var other = new Cluster(cloud, time, 2);
    other.configure("namespace-isolation=false");
    other.addNode("c");
    other.kube.create(aService("guest").tcp(81).with("load-balancer-id", idOf("web")));
    other.runSeconds(40);

    assertThat(verdicts(teardown)).contains("DOUBTFUL LOAD_BALANCER", "DOUBTFUL FLOATING_IP");
  }

  @ParameterizedTest
  @CsvSource({
    "kube_service_kubernetes_default_old, true,  PROVED LOAD_BALANCER",
    "a0123456789abcdef0123456789abcde,    true,  PROVED LOAD_BALANCER",
    "kube_service_kubernetes_default_old, false, DOUBTFUL LOAD_BALANCER",
    "kube_service_renamed_default_old,    true,  DOUBTFUL LOAD_BALANCER",
    "kube_service_kubernetes_eu_default_old, false,",
    "made-by-hand,                        true,"
  })
  void anUntaggedLoadBalancerIsProvedOnlyByItsNameAndItsMembers(
      String name, boolean ourNodes, String expected) {
    inherit(name, ourNodes ? a.address() : "10.0.9.9");

    assertThat(verdicts(live)).isEqualTo(Stream.ofNullable(expected).toList());
  }

  @Test
  void anUntaggedFloatingIpGoesOnlyWhenItIsChosen() throws InterruptedException {
    var root = inherit("kube_service_kubernetes_default_old", a.address());
    floatingIp(
        text(root, "vip_port_id"),
        "Floating IP for Kubernetes external service default/old from cluster kubernetes");
    var unrelated = floatingIp("", "");

    sweep(live);
    assertThat(verdicts(live)).containsExactly("DOUBTFUL FLOATING_IP");

    var sweep = operator.orphans(live);
    sweep.delete(sweep.search().run().orphans(), _ -> {});
    assertThat(floatingIps()).containsExactly(unrelated);
  }

  @Test
  void aTaggedFloatingIpOnSomeoneElsesPortIsNotListed() {
    leak(aService("web"));
    cloud
        .tenant()
        .put(
            NETWORK,
            "floatingips/" + text(only("floatingips"), "id"),
            "{\"floatingip\":{\"port_id\":\"%s\"}}".formatted(text(port(a), "id")));

    assertThat(verdicts(live)).containsExactly("PROVED SECURITY_GROUP", "PROVED LOAD_BALANCER");
  }

  @Test
  void aPortThatOctaviaAbandonedIsDoubtful() {
    create(aService("web"));
    cloud
        .tenant()
        .send(
            LOAD_BALANCER,
            "POST",
            "lbaas/loadbalancers",
            """
        {"loadbalancer": {"vip_subnet_id": "%s", "listeners": [{"protocol": "TCP", "protocol_port": 80}, {"protocol": "TCP", "protocol_port": 80}]}}"""
                .formatted(ids.privateSubnetId()));

    assertThat(verdicts(live)).containsExactly("DOUBTFUL PORT");
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', ovn-lb-vip-ID",
    "ovn-lb:vip, '', ovn-lb-vip-ID",
    "ovn-lb:vip, lb-ID, renamed"
  })
  void aPortThatAnyReleaseOfTheOvnProviderAbandonedIsFound(
      String owner, String device, String name) {
    cloud
        .tenant()
        .post(
            NETWORK,
            "ports",
            """
        {"port": {"network_id": "%s", "device_owner": "%s", "device_id": "%s", "name": "%s"}}"""
                .formatted(text(port(a), "network_id"), owner, device, name)
                .replace("-ID", "-33333333-3333-3333-3333-333333333333"));

    assertThat(verdicts(live)).containsExactly("DOUBTFUL PORT");
  }

  @Test
  void whatAServiceClaimsAfterTheListingIsSpared() throws InterruptedException {
    leak(aService("web"));
    var sweep = operator.orphans(live);
    var listed = sweep.search().run().orphans();
    kube.create(aService("web"));
    cloud.calls().clear();

    assertThat(sweep.delete(listed, _ -> {})).hasSize(3);
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lbaas/loadbalancers",
        "lbaas/listeners",
        "floatingips",
        "security-groups",
        "ports"
      })
  void aListingThatIsCutOffIsAnErrorAndDeletesNothing(String path) throws InterruptedException {
    leak(aService("web"));
    var sweep = operator.orphans(live);
    var listed = sweep.search().run().orphans();
    cloud.faults().always(call -> call.is("GET", path), new Fault.CutOff());
    cloud.calls().clear();

    assertThatThrownBy(() -> verdicts(live)).isInstanceOf(ProblemException.class);
    assertThat(sweep.delete(listed, _ -> {})).hasSize(3);
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTeardownLeavesOtherClustersAndKeptAddresses(boolean apiServerAnswers)
      throws InterruptedException {
    otherCluster();
    var expected = new TreeSet<>(everything());
    create(aService("web").with("keep-floatingip", "true"));
    create(aService("guest").tcp(81).with("load-balancer-id", idOf("web")));
    create(aService("inner").internal());
    floatingIps().stream()
        .filter(ip -> text(ip, "floating_ip_address").equals(address("web")))
        .forEach(ip -> expected.add(text(ip, "id")));

    assertThat(
            sweep(apiServerAnswers ? teardown : new Scope.Departed(kube.get("kubernetes").uid())))
        .isEmpty();

    assertThat(everything()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aProtectedLoadBalancerServesNothingAfterATeardown(boolean apiServerAnswers)
      throws InterruptedException {
    create(aService("web").tcp(80, 443).with("deletion-protection", "true"));
    create(aService("guest").tcp(81).with("load-balancer-id", idOf("web")));
    create(aService("inner").internal().with("deletion-protection", "true"));
    cluster.stop();
    var scope = apiServerAnswers ? teardown : new Scope.Departed(kube.get("kubernetes").uid());

    assertThat(sweep(scope)).isEmpty();

    assertThat(List.of(octavia("listeners"), octavia("pools"), groups())).allMatch(List::isEmpty);
    assertThat(verdicts(scope))
        .containsExactly(
            "PROTECTED LOAD_BALANCER", "PROTECTED LOAD_BALANCER", "PROTECTED FLOATING_IP");
  }

  @Test
  void aHandMadeListenerOfAProtectedLoadBalancerIsOnlyDoubtful() throws InterruptedException {
    create(aService("web").with("deletion-protection", "true"));
    cluster.stop();
    byHand(
        "POST",
        "listeners",
        "{'listener': {'loadbalancer_id': '%s', 'protocol': 'TCP', 'protocol_port': 22}}"
            .formatted(idOf("web")));

    sweep(teardown);

    assertThat(verdicts(teardown))
        .containsOnlyOnce("DOUBTFUL LISTENER")
        .doesNotContain("PROVED LISTENER");
  }

  @ParameterizedTest
  @CsvSource({"false, PROVED FLOATING_IP", "true, KEPT FLOATING_IP"})
  void atTeardownAServiceVouchesForWhatItInherited(String keep, String floatingIp) {
    var root = inherit(WEB, "10.0.9.9");
    var ip =
        floatingIp(
            text(root, "vip_port_id"),
            "Floating IP for Kubernetes external service default/web from cluster kubernetes");
    kube.create(aService("web").with("keep-floatingip", keep));
    kube.publish("web", text(ip, "floating_ip_address"));

    assertThat(verdicts(live)).isEmpty();
    assertThat(verdicts(teardown)).containsExactly("PROVED LOAD_BALANCER", floatingIp);
  }

  @Test
  void theControllerCountsOrphansAtNoCostAndDeletesNone() {
    create(aService("stays"));
    cluster.stop();
    settle();
    cloud.calls().clear();
    cluster.runSeconds(DRIFT_CHECK);
    int callsPerCheck = cloud.calls().all().size();
    assertThat(gauge("load_balancer", "proved")).isZero();

    leak(aService("web"));
    inherit("kube_service_kubernetes_default_old", a.address());
    settle();
    cloud.calls().clear();
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(cloud.calls().all()).hasSize(callsPerCheck);
    assertThat(cloud.calls().writes()).isEmpty();
    assertThat(
            Stream.of("load_balancer", "floating_ip", "security_group")
                .map(kind -> gauge(kind, "proved")))
        .containsOnly(1.0);
    assertThat(gauge("load_balancer", "doubtful")).isOne();

    delete("stays");
    cluster.runSeconds(3 * DRIFT_CHECK);
    assertThat(gauge("load_balancer", "proved")).isNaN();
  }

  private double gauge(String resource, String verdict) {
    return cluster
        .controller()
        .meters
        .get("occm_orphans")
        .tags("resource", resource, "verdict", verdict)
        .gauge()
        .value();
  }

  private Cluster otherCluster() {
    var other = new Cluster(cloud, time, 2);
    other.configure("manage-security-groups=true");
    other.addNode("c");
    other.kube.create(aService("theirs"));
    other.runSeconds(40);
    return other;
  }

  private void leak(ServiceDraft web) {
    create(web);
    vanish("web");
  }

  /** Its finalizer is taken off by force while no controller runs. */
  private void vanish(String name) {
    cluster.stop();
    kube.setFinalizers(name, List.of());
    kube.delete(name);
  }

  private JsonNode inherit(String name, String member) {
    return byHand(
        "POST",
        "loadbalancers",
        """
        {'loadbalancer': {'name': '%1$s', 'vip_subnet_id': '%2$s', 'listeners': [{'name': 'listener_0_%1$s', 'protocol': 'TCP', 'protocol_port': 80,
          'default_pool': {'name': 'pool_0_%1$s', 'protocol': 'TCP', 'lb_algorithm': 'ROUND_ROBIN',
            'members': [{'address': '%3$s', 'protocol_port': 30080, 'subnet_id': '%2$s'}]}}]}}"""
            .formatted(name, ids.privateSubnetId(), member));
  }

  private List<String> verdicts(Scope scope) {
    return operator.orphans(scope).search().run().orphans().stream()
        .map(orphan -> orphan.verdict() + " " + orphan.kind())
        .toList();
  }

  private Map<String, String> sweep(Scope scope) throws InterruptedException {
    var sweep = operator.orphans(scope);
    return sweep.delete(
        sweep.search().run().orphans().stream()
            .filter(orphan -> orphan.verdict() == Orphan.Verdict.PROVED)
            .toList(),
        _ -> {});
  }

  private Set<String> everything() {
    return Stream.of(octavia("loadbalancers"), floatingIps(), groups())
        .flatMap(List::stream)
        .map(resource -> text(resource, "id"))
        .collect(toSet());
  }
}
