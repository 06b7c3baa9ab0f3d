package occm.e2e.benchmark;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ContainerImage;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import occm.e2e.ControlPlane;
import occm.e2e.Controller;
import occm.e2e.Launch;
import occm.e2e.NewNode;
import occm.e2e.NewService;

/**
 * One measured controller's cluster and cloud, with the changes and queries that the phases need.
 */
final class Environment implements AutoCloseable {
  private static final int IMAGES = 50;
  private static final String LEASE = "cloud-controller-manager";

  private final Cloud cloud;
  // Unique, because on a real cloud all measured controllers share one project.
  private final String clusterName = "bench-" + UUID.randomUUID().toString().substring(0, 8);
  private final ControlPlane cluster = ControlPlane.start();
  private final Deque<Cloud.Machine> registered = new ArrayDeque<>();
  private final CallCounts traffic = new CallCounts();
  private final SharedIndexInformer<Service> services = cluster.client().services().inform();
  private final SharedIndexInformer<Node> nodes = cluster.client().nodes().inform();
  private final SharedIndexInformer<Lease> lease =
      cluster.client().leases().inNamespace("kube-system").withName(LEASE).inform();

  Environment(Cloud cloud) {
    this.cloud = cloud;
  }

  Cloud cloud() {
    return cloud;
  }

  Controller start(MeasuredController measured) {
    return new Launch(cluster, cloud.cloudConf(), _ -> {})
        .binary(measured.binary())
        .configured("[LoadBalancer]", "create-monitor=true", "manage-security-groups=true")
        .runtimeOptions(requireNonNullElse(System.getenv("OCCM_JAVA_OPTS"), ""))
        .flags("--cluster-name=" + clusterName)
        .flags(measured.flags().toArray(String[]::new))
        .start();
  }

  List<Cloud.Machine> boot(int count) {
    return cloud.boot(count);
  }

  /** Registers the Node with its address, as --node-ip does: upstream misses one added later. */
  void register(Cloud.Machine machine) {
    var node = NewNode.aNode(machine.name()).nodeIp(machine.address()).build();
    node.getStatus().setImages(IntStream.range(0, IMAGES).mapToObj(Environment::image).toList());
    cluster.client().resource(node).create();
    registered.add(machine);
  }

  private static ContainerImage image(int index) {
    var name = "registry.example/team/app-" + index;
    return new ContainerImage(
        List.of("%s@sha256:%064x".formatted(name, index), name + ":1.0"), 100_000_000L);
  }

  void replaceOldestNode(Cloud.Machine successor) {
    register(successor);
    var oldest = registered.remove();
    cluster.client().nodes().withName(oldest.name()).delete();
    cloud.delete(oldest);
  }

  void addService(int index, int ports) {
    var service = NewService.aService("web-" + index);
    IntStream.range(80, 80 + ports).forEach(service::port);
    service.createIn(cluster.client());
  }

  void removeService(int index) {
    cluster.client().services().withName("web-" + index).delete();
  }

  boolean nodesAreInitialised() {
    return nodes.getStore().list().stream()
            .filter(
                node ->
                    node.getSpec().getTaints().stream()
                        .noneMatch(taint -> taint.getKey().equals(NewNode.UNINITIALIZED)))
            .count()
        == registered.size();
  }

  long servicesWithAddress() {
    return services.getStore().list().stream()
        .filter(service -> !service.getStatus().getLoadBalancer().getIngress().isEmpty())
        .count();
  }

  boolean servicesAreGone() {
    return services.getStore().list().stream()
        .noneMatch(service -> service.getSpec().getType().equals("LoadBalancer"));
  }

  long poolsWithEveryNode() {
    return traffic().poolsWithExactly(registered.stream().map(Cloud.Machine::address).toList());
  }

  /** The pairs of a Node and a Service where the Node's port lacks the Service's security group. */
  long closedPaths(int serviceCount) {
    var groups =
        cloud.neutron("security-groups").stream()
            .filter(group -> group.path("name").asString().startsWith("lb-sg-"))
            .map(group -> group.path("id").asString())
            .collect(toSet());
    var servers = registered.stream().map(Cloud.Machine::id).collect(toSet());
    long open =
        cloud.neutron("ports").stream()
            .filter(port -> servers.contains(port.path("device_id").asString()))
            .flatMap(port -> port.path("security_groups").valueStream())
            .filter(id -> groups.contains(id.asString()))
            .count();
    return (long) servers.size() * serviceCount - open;
  }

  String leader() {
    return lease.getStore().list().stream()
        .map(found -> requireNonNullElse(found.getSpec().getHolderIdentity(), ""))
        .findFirst()
        .orElse("");
  }

  void deleteLease() {
    cluster.client().leases().inNamespace("kube-system").withName(LEASE).delete();
  }

  /** The calls of this phase so far. */
  CallCounts traffic() {
    cloud.newCalls().forEach(traffic::add);
    return traffic;
  }

  @Override
  public void close() {
    List.of(services, nodes, lease).forEach(SharedIndexInformer::close);
    cluster.close();
    cloud.cleanUp(clusterName);
  }
}
