package occm.e2e.benchmark;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ContainerImage;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import occm.e2e.ControlPlane;
import occm.e2e.Controller;
import occm.e2e.Launch;
import occm.e2e.NewNode;
import occm.e2e.NewService;
import occm.sim.CallLog;
import occm.sim.Server;
import occm.sim.Simulator;

/**
 * A cluster and a slow cloud for one contender, and what a benchmark does to them and asks of them.
 */
final class Stage implements AutoCloseable {
  private static final int IMAGES = 50;

  final ControlPlane cluster = ControlPlane.start();

  private final Simulator cloud = new Simulator().listen();
  private final Map<String, Server> servers = new LinkedHashMap<>();
  private final Map<String, Set<String>> membersByPool = new ConcurrentHashMap<>();
  private final SharedIndexInformer<io.fabric8.kubernetes.api.model.Service> services =
      cluster.client().services().inform();
  private final SharedIndexInformer<io.fabric8.kubernetes.api.model.Node> nodes =
      cluster.client().nodes().inform();
  private int booted;

  Stage() {
    cloud.settings().callLatency(Workload.CALL).bootTime(Workload.BOOT).updateTime(Workload.UPDATE);
    cloud.afterWrite(
        call -> {
          if (call.is("PUT", "lbaas/pools/*/members") && call.status() / 100 == 2) {
            membersByPool.put(
                call.path(),
                call.json()
                    .path("members")
                    .valueStream()
                    .map(member -> member.path("name").asString())
                    .collect(toSet()));
          }
        });
  }

  Controller start(Contender contender) {
    return new Launch(cluster, cloud.cloudConf(), _ -> {})
        .binary(contender.binary())
        .configured(
            "[LoadBalancer]",
            "create-monitor=true",
            "manage-security-groups=true",
            "subnet-id=" + cloud.topology().privateSubnetId(),
            "floating-network-id=" + cloud.topology().publicNetworkId())
        .flags(contender.flags().toArray(String[]::new))
        .start();
  }

  /**
   * With its address, as a kubelet with --node-ip registers: upstream misses one that comes later.
   */
  void addNode() {
    var server = cloud.servers().add("worker-" + booted++);
    servers.put(server.name(), server);
    var node = NewNode.aNode(server.name()).nodeIp(server.address()).build();
    node.getStatus()
        .setImages(
            IntStream.range(0, IMAGES)
                .mapToObj(
                    index ->
                        new ContainerImage(
                            List.of(
                                "registry.example/team/app-%d@sha256:%064x".formatted(index, index),
                                "registry.example/team/app-%d:1.0".formatted(index)),
                            100_000_000L))
                .toList());
    cluster.client().resource(node).create();
  }

  void removeOldestNode() {
    var server = servers.values().iterator().next();
    servers.remove(server.name());
    cluster.client().nodes().withName(server.name()).delete();
    cloud.servers().delete(server.id());
  }

  void addService(int index) {
    NewService.aService("web-" + index).createIn(cluster.client());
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
        == servers.size();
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
    return membersByPool.values().stream().filter(servers.keySet()::equals).count();
  }

  String leader() {
    var lease =
        cluster
            .client()
            .leases()
            .inNamespace("kube-system")
            .withName("cloud-controller-manager")
            .get();
    return lease == null ? "" : requireNonNullElse(lease.getSpec().getHolderIdentity(), "");
  }

  CallLog calls() {
    return cloud.calls();
  }

  @Override
  public void close() {
    services.close();
    nodes.close();
    cloud.close();
    cluster.close();
  }
}
