package occm.e2e.demo;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Patience.await;
import static occm.sim.http.Service.LOAD_BALANCER;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import occm.e2e.Outcomes;
import occm.sim.Fault;
import occm.sim.Server;
import occm.sim.Simulator;

/** What the demo does once all is running. Each step fails if its result does not come. */
final class Story implements AutoCloseable {
  private static final String SERVICE = "web";

  /** Above 1023, so that any user's simulator can listen on it. */
  private static final int PORT = 8080;

  private final KubernetesClient kube;
  private final Simulator cloud;
  private final Narrator say;
  private final List<Server> servers = new ArrayList<>();
  private final List<Backend> backends = new ArrayList<>();

  Story(KubernetesClient kube, Simulator cloud, Narrator say) {
    this.kube = kube;
    this.cloud = cloud;
    this.say = say;
  }

  /** Returns where the Service answers. */
  URI tell() throws IOException {
    addNodes();
    var visitor = new Visitor(addService());
    say.step("Fetching pages through the load balancer");
    visitEveryBackend(visitor);
    deleteTheListener(visitor);
    visitEveryBackend(visitor);
    return visitor.url();
  }

  private void addNodes() {
    say.step("Booting three servers, whose kubelets register as uninitialised Nodes");
    for (var name : List.of("worker-0", "worker-1", "worker-2")) {
      servers.add(cloud.servers().add(name));
      aNode(name).createIn(kube);
    }
    for (var server : servers) {
      var node = Outcomes.awaitInitialised(kube, server.name());
      say.result(
          String.join(
              "  ",
              server.name(),
              node.getStatus().getAddresses().getFirst().getAddress(),
              node.getMetadata().getLabels().get("node.kubernetes.io/instance-type"),
              node.getSpec().getProviderID()));
    }
  }

  private URI addService() throws IOException {
    say.step("Creating the Service " + SERVICE + ", of type LoadBalancer");
    var service = aService(SERVICE).port(PORT).createIn(kube);
    for (var server : servers) {
      backends.add(Backend.start(server, service.getSpec().getPorts().getFirst().getNodePort()));
    }
    var address = Outcomes.awaitAddress(kube, SERVICE);
    say.result(SERVICE + " has the floating IP " + address);
    return URI.create("http://" + address + ":" + PORT + "/");
  }

  private void visitEveryBackend(Visitor visitor) {
    var unseen = new HashSet<>(servers.stream().map(Backend::page).toList());
    await("every backend has answered at " + visitor.url())
        .until(
            () -> {
              visitor
                  .fetch()
                  .filter(unseen::remove)
                  .ifPresent(page -> say.result("GET " + visitor.url() + "  " + page.strip()));
              return unseen.isEmpty();
            });
  }

  private void deleteTheListener(Visitor visitor) {
    say.step("Deleting the listener behind the controller's back");
    // Holds back a repair that would come before the outage has been seen.
    try (var _ =
        cloud.faults().always(call -> call.is("POST", "lbaas/listeners"), new Fault.Status(503))) {
      var listener = cloud.tenant().list(LOAD_BALANCER, "lbaas/listeners").getFirst();
      cloud.tenant().delete(LOAD_BALANCER, "lbaas/listeners/" + listener.path("id").asString());
      await("the traffic stops").until(() -> visitor.fetch().isEmpty());
    }
    say.line("GET " + visitor.url() + "  no answer");
    say.step("Waiting for the drift check to put it back");
  }

  @Override
  public void close() {
    backends.forEach(Backend::close);
  }
}
