package occm.octavia.faults;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.rig.ApiServer;
import occm.octavia.faults.OpenStackUser.Naming;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Item;
import occm.octavia.faults.check.Setup;
import occm.octavia.rig.Cluster;

/** A second cluster in the project, also named {@code kubernetes}, and hand-made resources. */
final class OtherCluster {
  private final Environment env;
  private final ApiServer kube;
  private final Map<String, String> shareable = new HashMap<>();
  final String portId;
  private Replica controller;

  OtherCluster(Environment env, ApiServer kube) {
    this.env = env;
    this.kube = kube;
    var server = env.cloud.servers().add("a");
    portId = server.portIds().getFirst();
    new OpenStackUser(env).send("PUT", "ports/" + portId, "{'port':{'security_groups':[]}}");
    kube.put(Cluster.nodeOf(server));
    List.of("default", "blog").forEach(name -> kube.putNamespace(name, Map.of()));
    new OpenStackUser(env)
        .send(
            "PUT",
            "routers/" + env.cloud.topology().routerId(),
            "{'router':{'routes':[{'destination':'10.245.0.0/24','nexthop':'%s'}]}}",
            server.address());
    CloudState.of(env.cloud)
        .resources()
        .keySet()
        .forEach(id -> env.truth.recordCreator(Creator.USER, id));
    env.truth.recordCreator(Creator.OTHER_CLUSTER, portId);
  }

  /** The second cluster, which runs this controller, creates or deletes a Service. */
  record ToggleService(String service) implements Event {
    @Override
    public void apply(Environment env) {
      env.otherCluster.toggle(service);
    }
  }

  /**
   * The second cluster has upstream's controller make a load balancer, without our ownership tags.
   */
  record CreateWithUpstream(String service) implements Event {
    @Override
    public void apply(Environment env) {
      env.otherCluster.build(
          Naming.upstream("kubernetes", service), ServiceField.firstPort(service));
    }
  }

  /** A Service is restored from the second cluster's backup, with its annotations. */
  record RestoreFromItsBackup(String service) implements Event {
    @Override
    public void apply(Environment env) {
      var cloud = CloudState.of(env.cloud);
      cloud.balancers().stream()
          .filter(
              balancer ->
                  !env.truth.isOurs(balancer) && balancer.text("name").endsWith("_" + service))
          .findFirst()
          .filter(_ -> env.kube.find(service).isEmpty())
          .ifPresent(
              balancer ->
                  env.kube.create(
                      ServiceEvent.draft(service)
                          .with(ServiceEvent.ID, balancer.id())
                          .with("load-balancer-address", cloud.addressOf(balancer))));
    }
  }

  /**
   * A tenant of the second cluster gives a Service the name of one of ours, writes into it all that
   * leads to our load balancer, and deletes it again.
   */
  record Impersonate(String service, List<Intruder.Field> fields) implements Event {
    @Override
    public void apply(Environment env) {
      var other = env.otherCluster;
      ServiceResources.of(env, service)
          .filter(_ -> env.setup.has(Setup.Option.ISOLATION) && other.kube.find(service).isEmpty())
          .filter(
              victim -> env.truth.isOurs(victim.balancer()) && isServedByARunningNode(env, victim))
          .ifPresent(
              victim -> {
                var uid = other.kube.create(ServiceEvent.draft(service)).uid();
                other.kube.edit(service, draft -> Intruder.copy(fields, victim, uid, draft));
                other.run();
                other.toggle(service);
              });
    }

    /** Otherwise the load balancer is abandoned, or its address is free, and may be taken. */
    private static boolean isServedByARunningNode(Environment env, ServiceResources victim) {
      var first = env.kube.node("a").addresses().getFirst().address();
      return victim.balancer().json().path("pools").findValuesAsString("address").contains(first)
          && victim.cloud().floatingIpOn(victim.balancer()).isPresent();
    }
  }

  /** A load balancer that a person or the second cluster made, when first asked for. */
  Optional<String> shareable(String host) {
    return Optional.ofNullable(
        shareable.computeIfAbsent(
            host,
            _ -> {
              var naming =
                  host.equals("hand")
                      ? new Naming("by-hand", "", "ssh", "ssh", List.of())
                      : Naming.upstream(
                          "kubernetes",
                          "shop",
                          "occm_cluster_" + kube.get("kubernetes").uid(),
                          "occm_service_shop");
              return build(naming, 443).map(Item::id).orElse(null);
            }));
  }

  private Optional<Item> build(Naming naming, int port) {
    var user = new OpenStackUser(env);
    var creator = naming.tags().isEmpty() ? Creator.USER : Creator.OTHER_CLUSTER;
    var made = user.balancer(creator, naming, port, kube.nodes());
    made.ifPresent(
        balancer ->
            user.floatingIp(
                creator, balancer.text("vip_port_id"), "Floating IP for " + naming.description()));
    return made;
  }

  private void toggle(String service) {
    if (kube.find(service).isPresent()) {
      kube.delete(service);
    } else {
      kube.create(ServiceEvent.draft(service));
    }
    run();
  }

  private void run() {
    if (controller == null) {
      controller = new Replica(env, Creator.OTHER_CLUSTER, kube, Interceptor.NONE);
    }
    controller.run(12);
  }
}
