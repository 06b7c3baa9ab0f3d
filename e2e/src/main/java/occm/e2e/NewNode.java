package occm.e2e;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.NodeConditionBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** A Node as a kubelet with {@code --cloud-provider=external} registers it. */
public final class NewNode {
  public static final String UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";

  private final NodeBuilder node = new NodeBuilder();
  private boolean ready = true;

  private NewNode(String name) {
    node.editOrNewMetadata().withName(name).endMetadata();
    node.editOrNewStatus()
        .addToAddresses(new NodeAddress(name, "Hostname"))
        .addToAllocatable(
            Map.of(
                "cpu",
                new Quantity("2"),
                "memory",
                new Quantity("4Gi"),
                "pods",
                new Quantity("110")))
        .endStatus();
    labelled("kubernetes.io/hostname", name)
        .labelled("kubernetes.io/os", "linux")
        .tainted(UNINITIALIZED, "true");
  }

  public static NewNode aNode(String name) {
    return new NewNode(name);
  }

  public NewNode labelled(String key, String value) {
    node.editMetadata().addToLabels(key, value).endMetadata();
    return this;
  }

  /** Adds a NoSchedule taint. */
  public NewNode tainted(String key, String value) {
    node.editOrNewSpec()
        .addNewTaint()
        .withKey(key)
        .withValue(value)
        .withEffect("NoSchedule")
        .endTaint()
        .endSpec();
    return this;
  }

  /** As the kubelet's {@code --node-ip}. */
  public NewNode nodeIp(String address) {
    node.editMetadata()
        .addToAnnotations("alpha.kubernetes.io/provided-node-ip", address)
        .endMetadata();
    node.editStatus().addToAddresses(0, new NodeAddress(address, "InternalIP")).endStatus();
    return this;
  }

  /** As the kubelet's {@code --provider-id}. */
  public NewNode providerId(String id) {
    node.editSpec().withProviderID(id).endSpec();
    return this;
  }

  public NewNode podCidrs(String... cidrs) {
    node.editSpec().withPodCIDR(cidrs[0]).withPodCIDRs(cidrs).endSpec();
    return this;
  }

  public NewNode notReady() {
    ready = false;
    return this;
  }

  public Node build() {
    var now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    var condition =
        new NodeConditionBuilder()
            .withType("Ready")
            .withStatus(ready ? "True" : "False")
            .withReason(ready ? "KubeletReady" : "KubeletNotReady")
            .withLastHeartbeatTime(now)
            .withLastTransitionTime(now);
    return node.editStatus().withConditions(condition.build()).endStatus().build();
  }

  public Node createIn(KubernetesClient kube) {
    return kube.resource(build()).create();
  }
}
