package occm.e2e;

import static java.util.Objects.requireNonNullElse;
import static occm.e2e.Polling.await;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Waits for what a controller writes to Kubernetes. */
public final class KubeWaits {
  private KubeWaits() {}

  public static Node awaitInitialised(KubernetesClient kube, String name) {
    return await("Node " + name + " is initialised")
        .until(kube.nodes().withName(name)::get, KubeWaits::isInitialised);
  }

  public static String awaitAddress(KubernetesClient kube, String service) {
    var ingress =
        await("Service " + service + " has an address")
            .until(
                () ->
                    kube.services()
                        .withName(service)
                        .get()
                        .getStatus()
                        .getLoadBalancer()
                        .getIngress(),
                all -> !all.isEmpty())
            .getFirst();
    return requireNonNullElse(ingress.getIp(), ingress.getHostname());
  }

  private static boolean isInitialised(Node node) {
    return node.getSpec().getTaints().stream()
            .noneMatch(taint -> taint.getKey().equals(NewNode.UNINITIALIZED))
        && node.getStatus().getAddresses().stream()
            .anyMatch(address -> address.getType().endsWith("IP"));
  }
}
