package occm.e2e.demo;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static occm.sim.http.Service.LOAD_BALANCER;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import occm.e2e.KubeWaits;
import occm.sim.Fault;
import occm.sim.Server;
import occm.sim.Simulator;

/** What the demo does once all is running. Each step fails if its result does not come. */
final class DemoSteps implements AutoCloseable {
  private static final String SERVICE = "web";

  /** Above 1023, so that any user's simulator can listen on it. */
  private static final int PORT = 8080;

  private final KubernetesClient kube;
  private final Simulator cloud;
  private final DemoOutput output;
  private final List<Server> servers = new ArrayList<>();
  private final List<Backend> backends = new ArrayList<>();

  DemoSteps(KubernetesClient kube, Simulator cloud, DemoOutput output) {
    this.kube = kube;
    this.cloud = cloud;
    this.output = output;
  }

  /** Returns where the Service answers. */
  URI run() throws IOException {
    addNodes();
    var fetcher = new PageFetcher(addService());
    output.step("Fetching pages through the load balancer");
    fetchFromEveryBackend(fetcher);
    deleteTheListener(fetcher);
    fetchFromEveryBackend(fetcher);
    return fetcher.url();
  }

  private void addNodes() {
    output.step("Booting three servers, whose kubelets register as uninitialised Nodes");
    for (var name : List.of("worker-0", "worker-1", "worker-2")) {
      servers.add(cloud.servers().add(name));
      aNode(name).createIn(kube);
    }
    for (var server : servers) {
      var node = KubeWaits.awaitInitialised(kube, server.name());
      output.result(
          String.join(
              "  ",
              server.name(),
              node.getStatus().getAddresses().getFirst().getAddress(),
              node.getMetadata().getLabels().get("node.kubernetes.io/instance-type"),
              node.getSpec().getProviderID()));
    }
  }

  private URI addService() throws IOException {
    output.step("Creating the Service " + SERVICE + ", of type LoadBalancer");
    var service = aService(SERVICE).port(PORT).createIn(kube);
    for (var server : servers) {
      backends.add(Backend.start(server, service.getSpec().getPorts().getFirst().getNodePort()));
    }
    var address = KubeWaits.awaitAddress(kube, SERVICE);
    output.result(SERVICE + " has the floating IP " + address);
    return URI.create("http://" + address + ":" + PORT + "/");
  }

  private void fetchFromEveryBackend(PageFetcher fetcher) {
    var unseen = new HashSet<>(servers.stream().map(Backend::page).toList());
    await("every backend has answered at " + fetcher.url())
        .until(
            () -> {
              fetcher
                  .fetch()
                  .filter(unseen::remove)
                  .ifPresent(page -> output.result("GET " + fetcher.url() + "  " + page.strip()));
              return unseen.isEmpty();
            });
  }

  private void deleteTheListener(PageFetcher fetcher) {
    output.step("Deleting the listener behind the controller's back");
    // Refuse new listeners until the outage has been shown, or the repair could come first.
    try (var _ =
        cloud.faults().always(call -> call.is("POST", "lbaas/listeners"), new Fault.Status(503))) {
      var listener = cloud.tenant().list(LOAD_BALANCER, "lbaas/listeners").getFirst();
      cloud.tenant().delete(LOAD_BALANCER, "lbaas/listeners/" + listener.path("id").asString());
      await("the traffic stops").until(() -> fetcher.fetch().isEmpty());
    }
    output.line("GET " + fetcher.url() + "  no answer");
    output.step("Waiting for the drift check to put it back");
  }

  @Override
  public void close() {
    backends.forEach(Backend::close);
  }
}
