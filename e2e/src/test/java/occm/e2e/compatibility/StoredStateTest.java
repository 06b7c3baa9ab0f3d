package occm.e2e.compatibility;

import static java.util.stream.Collectors.toMap;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import occm.e2e.Controller;
import occm.e2e.Inventory;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import occm.sim.Simulator;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Today's controller takes over what each release left in the cloud and the cluster. */
class StoredStateTest {
  static final List<String> REGIONS = List.of("RegionOne", "RegionTwo");

  private static final String FORMATS = "occm.e2e.compatibility.Formats#all";
  private static final String SINCE_2 = "occm.e2e.compatibility.Formats#since2";
  private static final String PREFIX = "loadbalancer.openstack.org/";

  /** Not the seed of the capture, whose IDs the simulator would hand out again. */
  @RegisterExtension
  final Testbed bed = new Testbed(() -> new Simulator(InstantSource.system(), 1));

  private String settings;

  @ParameterizedTest
  @MethodSource(FORMATS)
  void settledServicesNeedNoWriteAndLeaveOnlyTheKeptAddresses(Path format) throws Exception {
    restore(format, "defaults");
    var kept = List.of(bed.awaitAddress("kept-address"), bed.awaitAddress("kept-users-address"));

    assertTakenOverUnchanged();

    // The owner goes before its guest, which must then remove the shared load balancer.
    bed.deleteService("shared");
    assertThat(Inventory.of(bed.cloud()).listeners()).contains("TCP:443");
    deleteServices();
    var left = Inventory.of(bed.cloud()).leftovers();
    assertThat(left).map(StoredStateTest::address).containsExactlyInAnyOrderElementsOf(kept);
    assertThat(left)
        .filteredOn(ip -> ip.path("tags").toString().contains("\"occm_keep\""))
        .map(StoredStateTest::address)
        .containsExactly(kept.getFirst());
  }

  @ParameterizedTest
  @MethodSource(FORMATS)
  void managedSecurityGroupsNeedNoWriteAndGoWithTheirService(Path format) throws Exception {
    restore(format, "managed-groups");
    assertThat(Inventory.of(bed.cloud()).securityGroups()).hasSize(1);

    assertTakenOverUnchanged();

    deleteServices();
    assertThat(Inventory.of(bed.cloud()).leftovers()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(FORMATS)
  void aHalfDoneRebuildIsFinishedOnTheSameAddresses(Path format) throws Exception {
    restore(format, "half-moved");
    var service = bed.kube().services().withName("half-moved");
    var oldVip =
        service.get().getMetadata().getAnnotations().get(PREFIX + "moving-from").split("/")[1];
    var floatingIp = Inventory.of(bed.cloud()).floatingIps().getFirst();

    takeOver();

    var poolId = bed.cloud().snapshot().at("/loadbalancers/0/pools/0/id").asString();
    var writes = bed.cloud().calls().writes();
    assertThat(writes)
        .map(call -> call.method() + " " + call.path())
        .containsExactly(
            "POST lbaas/loadbalancers",
            "POST lbaas/listeners",
            "POST lbaas/pools",
            "PUT lbaas/pools/" + poolId + "/members",
            "PUT floatingips/" + floatingIp.path("id").asString());
    assertThat(writes.getFirst().json().at("/loadbalancer/vip_address").asString(""))
        .isEqualTo(oldVip);
    assertThat(bed.awaitAddress("half-moved")).isEqualTo(address(floatingIp));
    assertThat(service.get().getMetadata().getAnnotations())
        .doesNotContainKey(PREFIX + "moving-from");

    deleteServices();
    assertThat(Inventory.of(bed.cloud()).leftovers()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(SINCE_2)
  void optionalFieldsNeedNoWriteAndOnlyWhatIsProtectedOutlivesItsService(Path format)
      throws Exception {
    restore(format, "options");

    assertTakenOverUnchanged("tls");

    deleteServices();
    var left = Inventory.of(bed.cloud());
    assertThat(left.listeners()).isEmpty();
    assertThat(left.loadBalancers())
        .map(balancer -> balancer.path("name").asString())
        .containsExactlyInAnyOrder(
            "kube_service_kubernetes_default_departed",
            "kube_service_kubernetes_default_kept-protected");
    assertThat(left.floatingIps()).hasSize(2);
  }

  @ParameterizedTest
  @MethodSource(SINCE_2)
  void guestsOfAnyNamespaceStayReadyWithNoWrite(Path format) throws Exception {
    restore(format, "tenants");

    assertTakenOverUnchanged();

    assertThat(Inventory.of(bed.cloud()).listeners()).contains("TCP:82", "TCP:83", "TCP:84");
    deleteServices();
    assertThat(Inventory.of(bed.cloud()).leftovers()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(SINCE_2)
  void aSavedRegionIsKept(Path format) throws Exception {
    bed.cloud().settings().regions(REGIONS);
    restore(format, "regions");

    assertTakenOverUnchanged();
  }

  @ParameterizedTest
  @MethodSource(SINCE_2)
  void refusedChangesAreNotSentAgainAndADualStackRebuildIsFinished(Path format) throws Exception {
    restore(format, "refusals");
    var expected = expectedFields("put-back");
    var floatingIp = bed.awaitAddress("half-moved");

    bed.controller().rights(Rights.OURS).configured(settings).start().awaitReady();

    var rebuilt = bed.kube().services().withName("half-moved");
    await("the rebuild ends").until(() -> isReady(rebuilt.get()));
    assertThat(rebuilt.get().getStatus().getLoadBalancer().getIngress())
        .hasSize(2)
        .anyMatch(entry -> entry.getIp().equals(floatingIp));
    await("only the ipMode has changed")
        .untilAsserted(
            () ->
                assertThat(storedFields(services()))
                    .containsEntry("put-back", expected.get("put-back"))
                    .containsEntry("refused-create", expected.get("refused-create")));
    assertThat(bed.cloud().calls().writes())
        .noneMatch(call -> call.body().matches("(?s).*(put-back|refused-create).*"));
  }

  private void restore(Path format, String name) throws Exception {
    settings = new StoredState(format.resolve("state/" + name + ".json")).restore(bed);
    // Formats 1 and 2 were recorded without the rule that an operator adds for the node ports.
    bed.cloud().nodeNetwork().admitNodePorts(!settings.contains("manage-security-groups"));
  }

  private void assertTakenOverUnchanged(String... proxied) {
    var expected = expectedFields(proxied);
    takeOver();
    assertThat(bed.cloud().calls().writes()).isEmpty();
    assertThat(storedFields(services())).isEqualTo(expected);
  }

  /** Returns once the controller holds the release's Lease and has checked every Service. */
  private void takeOver() {
    var before = lease();
    var controller =
        bed.controller()
            .rights(Rights.OURS)
            .configured(settings, "drift-check-interval=500ms")
            .start()
            .awaitReady();
    // The stored conditions already say Ready, so only the metrics show this controller's view.
    await("the metrics count each Service as ready").until(() -> reportsAllReady(controller));
    int lists = driftChecks();
    await("two more drift checks").until(() -> driftChecks() >= lists + 2);

    assertThat(services()).allMatch(StoredStateTest::isReady);
    assertThat(lease().getSpec().getHolderIdentity())
        .isNotEmpty()
        .isNotEqualTo(before.getSpec().getHolderIdentity());
    assertThat(lease().getSpec().getLeaseTransitions())
        .isEqualTo(before.getSpec().getLeaseTransitions() + 1);
  }

  private boolean reportsAllReady(Controller controller) {
    var metrics = controller.get("/metrics", bed.cluster().adminToken()).body();
    return metrics.contains("occm_services{state=\"ready\"} " + services().size() + ".0");
  }

  private int driftChecks() {
    return bed.cloud().calls().count(call -> call.is("GET", "lbaas/loadbalancers"));
  }

  private void deleteServices() {
    services().forEach(service -> bed.kube().resource(service).delete());
    await("the Services are gone").until(() -> services().isEmpty());
  }

  /**
   * What is stored now, but with the {@code ipMode} that the changelog announces for these
   * Services.
   */
  private Map<String, List<Object>> expectedFields(String... proxied) {
    var services = services();
    services.stream()
        .filter(service -> List.of(proxied).contains(service.getMetadata().getName()))
        .flatMap(service -> service.getStatus().getLoadBalancer().getIngress().stream())
        .forEach(entry -> entry.setIpMode("Proxy"));
    return storedFields(services);
  }

  /** By Service: its annotations, finalizers and published addresses. */
  private static Map<String, List<Object>> storedFields(List<Service> services) {
    return services.stream()
        .collect(
            toMap(
                service -> service.getMetadata().getName(),
                service ->
                    List.of(
                        service.getMetadata().getAnnotations(),
                        service.getFinalizers(),
                        service.getStatus().getLoadBalancer())));
  }

  private List<Service> services() {
    return bed.kube()
        .services()
        .inAnyNamespace()
        .withoutLabel("component", "apiserver")
        .list()
        .getItems();
  }

  private Lease lease() {
    return bed.kube()
        .leases()
        .inNamespace("kube-system")
        .withName("cloud-controller-manager")
        .get();
  }

  static boolean isReady(Service service) {
    return service.getStatus().getConditions().stream()
        .anyMatch(condition -> condition.getReason().equals("Ready"));
  }

  /** A floating IP's address. Any other resource is shown whole. */
  private static String address(JsonNode resource) {
    return resource.path("floating_ip_address").asString(resource.toString());
  }
}
