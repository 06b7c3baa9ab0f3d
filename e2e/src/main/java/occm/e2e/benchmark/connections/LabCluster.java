package occm.e2e.benchmark.connections;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import occm.e2e.NewService;
import occm.e2e.Polling;
import occm.e2e.benchmark.connections.Change.Target;
import occm.e2e.lab.Lab;
import occm.e2e.lab.LabService;
import occm.e2e.lab.PodRoutes;
import occm.e2e.lab.Together;

/** The Nodes, pods and Services of one controller's run, and what an operator does to them. */
record LabCluster(Lab lab) {
  static final int PORT = 8080;

  private static final List<String> NODES_WITH_PODS = List.of("node-0", "node-1");
  private static final String LEAVING = "node-2";
  private static final String JOINING = "node-3";
  private static final Duration EVICTIONS = Duration.ofSeconds(15);
  private static final Duration PRE_STOP = Duration.ofSeconds(10);

  /** Boots three Nodes with routes, and gives two of them a pod of each of two applications. */
  void prepare() {
    var nodes = Stream.concat(NODES_WITH_PODS.stream(), Stream.of(LEAVING)).toList();
    Together.forEach(nodes, node -> lab.run("node", node));
    Together.forEach(
        NODES_WITH_PODS,
        node -> {
          lab.run("pod", node, "web-" + node, "--label=app=web", "--label=on=" + node);
          lab.run("pod", node, "rolling-" + node, "--label=app=rolling");
        });
    PodRoutes.ensure(lab, nodes);
  }

  LabService create(Target target) {
    var service = NewService.aService(target.name().toLowerCase(Locale.ROOT)).port(PORT);
    return new LabService(
        lab,
        switch (target) {
          case WEB, EDITED, REBUILT ->
              service.with(spec -> spec.setSelector(Map.of("app", "web"))).build();
          case LOCAL ->
              service
                  .with(spec -> spec.setSelector(Map.of("on", NODES_WITH_PODS.getFirst())))
                  .with(spec -> spec.setExternalTrafficPolicy("Local"))
                  .build();
          case PODS ->
              service
                  .with(spec -> spec.setSelector(Map.of("app", "rolling")))
                  .annotated(LabService.PREFIX + "members", "pods")
                  .build();
        });
  }

  /** In Cluster API's order: drain the Node, delete its server, and then delete the Node. */
  void replaceNode(LabService service) throws InterruptedException {
    var node = lab.kube().nodes().withName(LEAVING);
    var providerId = node.require().getSpec().getProviderID();
    node.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"unschedulable\":true}}");
    Thread.sleep(EVICTIONS);
    var server = providerId.substring(providerId.lastIndexOf('/') + 1);
    lab.cloud().send("compute", "DELETE", "/servers/" + server, Map.of());
    Polling.await("the server is gone")
        .pollInterval(Duration.ofMillis(500))
        .until(
            () ->
                lab.cloud()
                    .send("compute", "GET", "/servers?name=" + LEAVING, Map.of())
                    .path("servers")
                    .isEmpty());
    node.delete();
    // Upstream misses a Node whose address is added after it has registered.
    lab.run("node", JOINING, "--node-ip");
    awaitMembers(service, lab.kube().nodes().list().getItems().stream().map(LabCluster::addressOf));
  }

  private static String addressOf(Node node) {
    return node.getStatus().getAddresses().stream()
        .filter(entry -> entry.getType().equals("InternalIP"))
        .map(NodeAddress::getAddress)
        .filter(address -> !address.contains(":"))
        .findFirst()
        .orElseThrow();
  }

  /** As a Deployment with a surge of one, which does not wait for a terminating pod to end. */
  void rollOut(LabService service) {
    var pods = lab.kube().pods().inNamespace("default").withLabel("app", "rolling");
    var endings = new ArrayList<CompletableFuture<String>>();
    for (Pod old : pods.list().getItems()) {
      var name = old.getMetadata().getName();
      lab.run(
          "pod",
          old.getSpec().getNodeName(),
          name + "-next",
          "--label=app=rolling",
          "--gate=" + LabService.PREFIX + "member");
      endings.add(
          CompletableFuture.supplyAsync(
              () -> lab.run("pod-delete", name, "--grace=" + PRE_STOP.toSeconds()),
              Thread::startVirtualThread));
    }
    endings.forEach(CompletableFuture::join);
    awaitMembers(service, pods.list().getItems().stream().map(pod -> pod.getStatus().getPodIP()));
  }

  private static void awaitMembers(LabService service, Stream<String> addresses) {
    var wanted = addresses.map(address -> address + " ACTIVE").collect(toSet());
    Polling.await("the members are " + wanted)
        .pollInterval(Duration.ofSeconds(2))
        .forever()
        .until(
            () ->
                service.members().stream()
                    .map(
                        member ->
                            member.path("address").asString()
                                + " "
                                + member.path("provisioning_status").asString())
                    .collect(toSet())
                    .equals(wanted));
  }
}
