package occm.e2e.migration;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import occm.e2e.Inventory;
import occm.e2e.Launch;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import occm.e2e.migration.InheritedService.Creator;
import occm.sim.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Follows the steps of docs/migrating.md. */
class MigrationTest {
  private static final String INTERNAL =
      "service.beta.kubernetes.io/openstack-internal-load-balancer";

  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void theInTreeProviderHandsOverItsLoadBalancersAndThenItsNodes() {
    var old = runningNode("old");
    var web = InheritedService.of(bed, Creator.IN_TREE, aService("web"), old);
    var inner =
        InheritedService.of(
            bed, Creator.IN_TREE, aService("inner").annotated(INTERNAL, "true"), old);
    var before = octaviaIds();
    var lease = hold("cloud-provider-extraction-migration", "kube-controller-manager");
    var fresh = bed.node("new");

    var first =
        controller().flags("--controllers=*,-cloud-node", "--enable-leader-migration").start();
    first.process().awaitLog("is held by kube-controller-manager");
    assertThat(bed.cloud().calls().writes()).isEmpty();
    release(lease);
    awaitAdopted(web);
    awaitAdopted(inner);
    assertThat(octaviaIds()).isEqualTo(before);
    assertThat(bed.kube().nodes().withName("new").get().getSpec().getProviderID()).isNull();

    first.process().terminate();
    controller().start();
    assertThat(bed.awaitInitialised("new").getSpec().getProviderID()).isEqualTo(fresh.providerId());
    assertThat(bed.awaitInitialised("old").getSpec().getProviderID()).isEqualTo(old.providerId());
    var both = Set.of(old.address(), fresh.address());
    await("the new member").until(() -> cloud().pools().equals(List.of(both, both)));

    Stream.of("web", "inner").forEach(bed::deleteService);
    // Nothing shows who made a floating IP without a description.
    assertThat(cloud().leftovers())
        .extracting(left -> left.path("floating_ip_address").asString(""))
        .containsExactly(web.address());
  }

  @Test
  void upstreamHandsOverThroughAPausedTrialAndCanTakeBack() throws IOException {
    var node = runningNode("worker");
    var today = InheritedService.of(bed, Creator.UPSTREAM, aService("today"), node);
    var older = InheritedService.of(bed, Creator.V1_18, aService("aged"), node);
    var before = octaviaIds();
    var lease = hold("cloud-controller-manager", "upstream");

    var controller = controller().configured("[Global]", "mode=paused").start().awaitReady();
    release(lease);
    awaitAdopted(today);
    assertThat(awaitCondition("aged", "Paused").getMessage()).contains("tags");
    assertThat(bed.cloud().calls().writes()).isEmpty();

    Files.writeString(
        controller.cloudConf(),
        Files.readString(controller.cloudConf()).replace("mode=paused", "mode=repair"));
    awaitAdopted(older);
    assertThat(octaviaIds()).isEqualTo(before);
    assertThat(bed.cloud().calls().writes())
        .noneMatch(
            call -> call.body().contains("today") || call.path().contains(today.loadBalancerId()));
    bed.deleteService("aged");
    assertThat(cloud().leftovers()).hasSize(4).noneMatch(left -> left.toString().contains("aged"));
    assertThat(cloud().all("ports")).allMatch(port -> port.path("tags").isEmpty());

    // Upstream finds a load balancer by this annotation, and owns it by its name.
    aService("new").createIn(bed.kube());
    var address = bed.awaitAddress("new");
    assertThat(controller.process().terminate()).isZero();
    assertThat(bed.kube().resource(lease).get().getSpec().getHolderIdentity()).isNullOrEmpty();
    var made = cloud().loadBalancers().getLast();
    awaitAdopted(new InheritedService("new", made.path("id").asString(), address));
    assertThat(made.path("name").asString()).isEqualTo("kube_service_kubernetes_default_new");
    bed.cluster()
        .run(
            "kubectl",
            "patch",
            "service",
            "new",
            "--subresource=status",
            "--patch={\"status\": {\"conditions\": [{\"type\": \"loadbalancer.openstack.org/Ready\", \"$patch\": \"delete\"}]}}")
        .output();
    assertThat(service("new").getStatus().getConditions()).isEmpty();
    assertThat(bed.awaitAddress("new")).isEqualTo(address);
  }

  private Launch controller() {
    return bed.controller()
        .rights(Rights.UPSTREAM)
        .flags("--leader-elect-retry-period=500ms")
        .configured(
            "[LoadBalancer]",
            "use-octavia=true",
            "subnet-id=" + bed.cloud().topology().privateSubnetId(),
            "create-monitor=true",
            "manage-security-groups=true")
        .configured("[BlockStorage]", "bs-version=v3");
  }

  private Server runningNode(String name) {
    var server = bed.cloud().servers().add(name);
    var node = aNode(name).providerId(server.providerId()).nodeIp(server.address()).build();
    node.getSpec().setTaints(List.of());
    bed.kube().resource(node).create();
    return server;
  }

  private void awaitAdopted(InheritedService inherited) {
    awaitCondition(inherited.name(), "Ready");
    assertThat(bed.awaitAddress(inherited.name())).isEqualTo(inherited.address());
    assertThat(service(inherited.name()).getMetadata().getAnnotations())
        .containsEntry("loadbalancer.openstack.org/load-balancer-id", inherited.loadBalancerId());
  }

  private Condition awaitCondition(String service, String reason) {
    return await(service + " is " + reason)
        .until(
            () -> service(service).getStatus().getConditions(),
            all -> all.stream().anyMatch(condition -> condition.getReason().equals(reason)))
        .getFirst();
  }

  /** The IDs of the load balancers and of all their children. */
  private Set<String> octaviaIds() {
    return Set.copyOf(cloud().snapshot().path("loadbalancers").findValuesAsString("id"));
  }

  private Lease hold(String name, String holder) {
    var lease =
        new LeaseBuilder()
            .withNewMetadata()
            .withNamespace("kube-system")
            .withName(name)
            .endMetadata();
    return bed.kube()
        .resource(
            lease
                .withNewSpec()
                .withHolderIdentity(holder)
                .withLeaseDurationSeconds(600)
                .endSpec()
                .build())
        .create();
  }

  /** Upstream and kube-controller-manager never release a Lease, so this makes it expire. */
  private void release(Lease lease) {
    bed.kube()
        .resource(lease)
        .edit(held -> held.edit().editSpec().withLeaseDurationSeconds(1).endSpec().build());
  }

  private Service service(String name) {
    return bed.kube().services().withName(name).get();
  }

  private Inventory cloud() {
    return Inventory.of(bed.cloud());
  }
}
