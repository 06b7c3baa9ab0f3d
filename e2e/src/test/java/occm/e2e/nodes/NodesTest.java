package occm.e2e.nodes;

import static occm.e2e.NewNode.UNINITIALIZED;
import static occm.e2e.NewNode.aNode;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import io.fabric8.kubernetes.api.model.Taint;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.e2e.Testbed;
import occm.sim.Fault;
import occm.sim.Topology;
import occm.sim.http.Service;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NodesTest {
  private static final String SHUTDOWN = "node.cloudprovider.kubernetes.io/shutdown";

  @RegisterExtension final Testbed bed = new Testbed();

  private Node node(String name) {
    return bed.kube().nodes().withName(name).get();
  }

  private List<String> taints(String name) {
    return node(name).getSpec().getTaints().stream().map(Taint::getKey).toList();
  }

  private void awaitEvent(String node, String reason) {
    await(reason + " on " + node)
        .until(
            () ->
                bed.kube().v1().events().list().getItems().stream()
                    .anyMatch(
                        event ->
                            event.getInvolvedObject().getName().equals(node)
                                && event.getReason().equals(reason)));
  }

  @Test
  void nodesAreInitialisedTogetherAndKeptCurrentOnACloudWithoutOctavia() {
    var cloud = bed.cloud();
    cloud.settings().inCatalog(Service.LOAD_BALANCER, false);
    IntStream.range(0, 10).forEach(i -> bed.node("worker-" + i));
    var twoNetworks =
        cloud
            .servers()
            .add("w1", cloud.topology().privateNetworkId(), cloud.topology().storageNetworkId());
    var nodeIp = twoNetworks.addresses().getLast();
    aNode("w1.novalocal").nodeIp(nodeIp).tainted("dedicated", "db").createIn(bed.kube());
    cloud.servers().add("unlabelled");
    var unlabelled = aNode("unlabelled").build();
    unlabelled.getMetadata().setLabels(null);
    bed.kube().resource(unlabelled).create();
    aNode("stranger").createIn(bed.kube());
    aNode("edge").providerId("k3s://edge").createIn(bed.kube());

    bed.controller().flags("--node-status-update-frequency=1s").start();

    var initialised = bed.awaitInitialised("w1.novalocal");
    assertThat(initialised.getSpec().getProviderID()).isEqualTo(twoNetworks.providerId());
    assertThat(initialised.getStatus().getAddresses())
        .containsExactly(
            new NodeAddress(nodeIp, "InternalIP"), new NodeAddress("w1.novalocal", "Hostname"));
    assertThat(taints("w1.novalocal")).containsExactly("dedicated");
    assertThat(initialised.getMetadata().getLabels())
        .containsEntry("kubernetes.io/os", "linux")
        .containsEntry("node.kubernetes.io/instance-type", Topology.FLAVOR)
        .containsEntry("topology.kubernetes.io/zone", "nova")
        .containsEntry("topology.kubernetes.io/region", Topology.REGION)
        .containsKey("topology.openstack.org/host-id");
    assertThat(bed.awaitInitialised("unlabelled").getMetadata().getLabels()).hasSize(7);
    awaitEvent("worker-9", "Synced");
    awaitEvent("stranger", "ServerNotFound");
    assertThat(taints("edge")).containsExactly(UNINITIALIZED);
    assertThat(cloud.calls().count(call -> call.is("GET", "flavors/*"))).isOne();

    cloud
        .tenant()
        .put(
            Service.COMPUTE,
            "servers/" + twoNetworks.id(),
            "{\"server\": {\"accessIPv4\": \"198.51.100.9\"}}");
    await("the new address")
        .until(
            () ->
                node("w1.novalocal")
                    .getStatus()
                    .getAddresses()
                    .contains(new NodeAddress("198.51.100.9", "ExternalIP")));
  }

  @Test
  void nodesFollowTheirServersButNotAGatewaysNotFound() {
    var cloud = bed.cloud();
    bed.node("witness");
    var stopped = cloud.servers().add("stopped");
    var deleted = cloud.servers().add("deleted");
    Stream.of("stopped", "deleted").forEach(name -> aNode(name).notReady().createIn(bed.kube()));
    bed.controller()
        .flags("--node-monitor-period=250ms", "--use-service-account-credentials")
        .start();
    Stream.of("witness", "stopped", "deleted").forEach(bed::awaitInitialised);

    cloud.servers().stop(stopped.id());
    await("the shutdown taint").until(() -> taints("stopped").equals(List.of(SHUTDOWN)));
    bed.kube()
        .nodes()
        .withName("stopped")
        .editStatus(
            ready -> {
              ready.getStatus().getConditions().getFirst().setStatus("True");
              return ready;
            });
    await("no shutdown taint").until(() -> taints("stopped").isEmpty());

    try (var _ =
        cloud
            .faults()
            .always(
                call -> call.is("GET", "servers/" + deleted.id()), new Fault.GatewayPage(404))) {
      cloud.calls().clear();
      await("five seconds of 404s")
          .until(
              () -> {
                var asked = cloud.calls().matching(call -> call.path().endsWith(deleted.id()));
                return !asked.isEmpty()
                    && Duration.between(asked.getFirst().time(), asked.getLast().time()).toSeconds()
                        >= 5;
              });
      assertThat(node("deleted")).isNotNull();
    }
    cloud.servers().delete(deleted.id());
    await("the Node's deletion").until(() -> node("deleted") == null);
    awaitEvent("deleted", "DeletingNode");
    assertThat(bed.kube().nodes().list().getItems()).hasSize(2);
  }
}
