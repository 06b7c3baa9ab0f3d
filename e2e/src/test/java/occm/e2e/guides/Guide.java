package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import occm.e2e.Folder;
import occm.e2e.Inventory;
import occm.e2e.Program;
import occm.sim.Simulator;
import tools.jackson.databind.JsonNode;

/** Follows a guide as its reader would, with kubectl, in one namespace and one folder. */
record Guide(GuidePage page, GuideCluster cluster, String namespace, Folder folder) {
  private static final AtomicInteger NAMESPACES = new AtomicInteger();

  static Guide inNewNamespace(GuidePage page, GuideCluster cluster) {
    return in("guide-" + NAMESPACES.incrementAndGet(), page, cluster);
  }

  static Guide in(String namespace, GuidePage page, GuideCluster cluster) {
    var guide = new Guide(page, cluster, namespace, Folder.create("guide"));
    guide
        .kube()
        .resource(new NamespaceBuilder().withNewMetadata().withName(namespace).and().build())
        .create();
    guide.shell(
        "cp '%s' kubeconfig && kubectl config set-context --current --namespace=%s"
            .formatted(cluster.kubeconfig(), namespace));
    return guide;
  }

  /** The same guide, with a placeholder filled in. */
  Guide with(String placeholder, String value) {
    return new Guide(page.with(placeholder, value), cluster, namespace, folder);
  }

  /** Applies the page's first manifest. */
  void apply() {
    apply(0);
  }

  /**
   * Applies the page's {@code yaml} block of this index, after the example pods if the page links
   * to them. Each Service must lead to a pod's port.
   */
  void apply(int block) {
    var pods =
        page.text().contains("](README.md#the-example-pods)")
            ? GuidePage.read("README.md").blocks("yaml").getFirst() + "---\n"
            : "";
    folder.write("manifest.yaml", pods + page.blocks("yaml").get(block));
    shell("kubectl apply --validate=strict -f manifest.yaml");
    kube().services().inNamespace(namespace).list().getItems().forEach(this::assertSelectsPods);
  }

  /** Runs the page's first command that starts with these words, and returns what it printed. */
  String run(String start) {
    return shell(page.command(start));
  }

  /** Runs a command that is not on the page. */
  String shell(String command) {
    var kubeconfig = folder.path().resolve("kubeconfig").toString();
    return Program.start(folder, List.of("sh", "-c", command), Map.of("KUBECONFIG", kubeconfig))
        .output();
  }

  /** Runs the page's {@code kubectl wait} for this Service, and returns the Service's address. */
  String awaitReady(String name) {
    run("kubectl wait service/" + name + " ");
    return service(name).getStatus().getLoadBalancer().getIngress().getFirst().getIp();
  }

  void awaitReason(String name, String reason) {
    await("the reason " + reason)
        .untilAsserted(
            () ->
                assertThat(service(name).getStatus().getConditions())
                    .extracting(Condition::getReason)
                    .contains(reason));
  }

  Service service(String name) {
    return kube().services().inNamespace(namespace).withName(name).get();
  }

  /** The Service's load balancer as the cloud has it now, with its listeners and pools. */
  JsonNode loadBalancer(String service) {
    var id =
        service(service)
            .getMetadata()
            .getAnnotations()
            .get("loadbalancer.openstack.org/load-balancer-id");
    return Inventory.of(cloud()).loadBalancers().stream()
        .filter(balancer -> balancer.path("id").asString().equals(id))
        .findFirst()
        .orElseThrow(() -> new AssertionError(service + " has no load balancer"));
  }

  Simulator cloud() {
    return cluster.cloud();
  }

  KubernetesClient kube() {
    return cluster.plane().client();
  }

  private void assertSelectsPods(Service service) {
    var selector = service.getSpec().getSelector().entrySet();
    var podPorts =
        kube().apps().deployments().inNamespace(namespace).list().getItems().stream()
            .map(deployment -> deployment.getSpec().getTemplate())
            .filter(pod -> pod.getMetadata().getLabels().entrySet().containsAll(selector))
            .flatMap(pod -> pod.getSpec().getContainers().stream())
            .flatMap(container -> container.getPorts().stream())
            .map(ContainerPort::getContainerPort)
            .toList();
    assertThat(service.getSpec().getPorts())
        .as("the target ports of %s", service.getMetadata().getName())
        .allMatch(port -> podPorts.contains(port.getTargetPort().getIntVal()));
  }
}
