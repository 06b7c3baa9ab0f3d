package occm.octavia.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.observed.ObservedPool;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Reference;

/**
 * A load balancer as it is observed. It starts as the one that the Service {@code web} asks for.
 */
public final class LoadBalancerDraft {
  /** One listener with what is behind it. Set the pool or the monitor to null to have none. */
  public static final class Port {
    public final Resource<Listener> listener;
    public final List<Resource<Member>> members = new ArrayList<>();
    public Resource<Pool> pool;
    public Resource<Monitor> monitor;

    /** Whether the listener exists. If not, the pool is left without one. */
    public boolean listens = true;

    Port(int number, String service) {
      var name = "kube_service_kubernetes_default_" + service;
      listener =
          new Resource<>(Listener.class, "listener-" + number)
              .set("name", "listener_0_" + name)
              .set("protocol", "TCP")
              .set("protocolPort", number)
              .set("defaultPoolId", "pool-" + number)
              .set("connectionLimit", -1)
              .set("timeoutClientData", 50_000)
              .set("timeoutMemberData", 50_000)
              .set("timeoutMemberConnect", 5_000)
              .tags(name, Given.CLUSTER_TAG, "occm_service_uid-" + service);
      pool =
          new Resource<>(Pool.class, "pool-" + number)
              .set("name", "pool_0_" + name)
              .set("protocol", "TCP")
              .set("lbAlgorithm", "ROUND_ROBIN")
              .set("listeners", List.of(new Reference("listener-" + number)));
      members.add(member("a", "10.0.0.11", 30_000 + number));
      members.add(member("b", "10.0.0.12", 30_000 + number));
    }

    public Resource<Monitor> addMonitor() {
      pool.set("healthmonitorId", "monitor");
      monitor =
          new Resource<>(Monitor.class, "monitor")
              .set("name", "monitor_0_" + Given.WEB)
              .set("type", "TCP")
              .set("delay", 5)
              .set("timeout", 3)
              .set("maxRetries", 1)
              .set("maxRetriesDown", 3);
      return monitor;
    }

    private ObservedPool observedPool() {
      if (!listens) {
        pool.set("listeners", List.of());
      }
      return new ObservedPool(
          pool.build(),
          members.stream().map(Resource::build).toList(),
          Optional.ofNullable(monitor).map(Resource::build));
    }

    private static Resource<Member> member(String name, String address, int port) {
      return new Resource<>(Member.class, "member-" + name)
          .set("name", name)
          .set("address", address)
          .set("protocolPort", port)
          .set("subnetId", "private")
          .set("weight", 1)
          .set("adminStateUp", true);
    }
  }

  public final Resource<LoadBalancer> root;
  public final List<Port> ports = new ArrayList<>();

  LoadBalancerDraft(String id, String service, String vip) {
    var name = "kube_service_kubernetes_default_" + service;
    root =
        new Resource<>(LoadBalancer.class, id)
            .set("name", name)
            .set("description", Given.describe(service))
            .set("provisioningStatus", "ACTIVE")
            .set("operatingStatus", "ONLINE")
            .set("vipAddress", vip)
            .set("vipPortId", "vip-of-" + id)
            .set("vipSubnetId", "private")
            .set("vipNetworkId", "network")
            .set("provider", "amphora")
            .tags(name, Given.CLUSTER_TAG, "occm_service_uid-" + service);
  }

  public Port addPort(int number, String service) {
    ports.add(new Port(number, service));
    return ports.getLast();
  }

  ObservedLoadBalancer build() {
    return new ObservedLoadBalancer(
        root.build(),
        ports.stream().filter(port -> port.listens).map(port -> port.listener.build()).toList(),
        ports.stream().filter(port -> port.pool != null).map(Port::observedPool).toList());
  }
}
