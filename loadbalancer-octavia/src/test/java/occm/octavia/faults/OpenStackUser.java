package occm.octavia.faults;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Item;

/** Someone at the OpenStack command line. Bodies have single quotes, and a refusal is empty. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
record OpenStackUser(Environment env) {

  Optional<Item> send(String method, String path, String body, Object... values) {
    var reply =
        env.cloud
            .tenant()
            .send(
                path.startsWith("lbaas/") ? LOAD_BALANCER : NETWORK,
                method,
                path,
                body.formatted(values).replace('\'', '"'));
    return reply.status() >= 400
        ? Optional.empty()
        : Optional.of(new Item(reply.body().valueStream().findFirst().orElse(reply.body())));
  }

  boolean tag(Item balancer, String more) {
    var tags =
        Stream.concat(balancer.texts("tags").stream(), Stream.of(more))
            .distinct()
            .map(tag -> "'" + tag + "'")
            .toList();
    return send("PUT", "lbaas/loadbalancers/" + balancer.id(), "{'loadbalancer':{'tags':%s}}", tags)
        .isPresent();
  }

  boolean delete(String path) {
    return send("DELETE", path, "{}").isPresent();
  }

  Optional<Item> create(Creator creator, String path, String body, Object... values) {
    var before = CloudState.of(env.cloud);
    env.setOctaviaSlow(false);
    var made = send("POST", path, body, values);
    env.setOctaviaSlow(true);
    // A refused create can leave a port behind, which is not the controller's to clear.
    env.truth.recordCreator(
        made.isPresent() ? creator : Creator.USER, before, CloudState.of(env.cloud));
    return made;
  }

  Optional<Item> floatingIp(Creator creator, String portId, String description) {
    return create(
        creator,
        "floatingips",
        "{'floatingip':{'floating_network_id':'%s','port_id':%s,'description':'%s'}}",
        env.cloud.topology().publicNetworkId(),
        portId.isEmpty() ? "null" : "'" + portId + "'",
        description);
  }

  /** The names of a load balancer with one listener, as some earlier controller wrote them. */
  record Naming(String name, String description, String listener, String pool, List<String> tags) {
    static Naming upstream(String cluster, String service, String... moreTags) {
      var name = "kube_service_" + cluster + "_default_" + service;
      return new Naming(
          name,
          "Kubernetes external service default/" + service + " from cluster " + cluster,
          "listener_0_" + name,
          "pool_0_" + name,
          Stream.concat(Stream.of(name), Stream.of(moreTags)).toList());
    }

    static Naming inTree(String name) {
      return new Naming(
          name,
          "Kubernetes external service " + name,
          "listener_" + name + "_0",
          "pool_" + name + "_0",
          List.of());
    }
  }

  Optional<Item> balancer(Creator creator, Naming naming, int port, List<Node> nodes) {
    var subnet = env.cloud.topology().privateSubnetId();
    var tags = naming.tags().stream().map(tag -> "'" + tag + "'").toList();
    var members =
        nodes.stream()
            .map(
                node ->
                    "{'name':'%s','address':'%s','protocol_port':%d,'subnet_id':'%s'}"
                        .formatted(
                            node.name(),
                            node.addresses().getFirst().address(),
                            30_000 + port,
                            subnet))
            .toList();
    boolean ovn = env.setup.isOvn();
    return create(
        creator,
        "lbaas/loadbalancers",
        """
        {'loadbalancer':{'name':'%s','description':'%s','tags':%s,'vip_subnet_id':'%s','provider':'%s',
          'listeners':[{'name':'%s','tags':%s,'protocol':'TCP','protocol_port':%d,
            'default_pool':{'name':'%s','protocol':'TCP','lb_algorithm':'%s','members':%s}}]}}""",
        naming.name(),
        naming.description(),
        tags,
        subnet,
        ovn ? "ovn" : "amphora",
        naming.listener(),
        tags,
        port,
        naming.pool(),
        ovn ? "SOURCE_IP_PORT" : "ROUND_ROBIN",
        members);
  }
}
