package occm.octavia.faults;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.rig.ApiServer;
import occm.octavia.faults.Hands.Naming;
import occm.octavia.faults.check.Item;
import occm.octavia.faults.check.Ledger.Maker;
import occm.octavia.faults.check.Picture;
import occm.octavia.rig.Cluster;

/** The others in the project: a second cluster, also named {@code kubernetes}, and people. */
final class Neighbourhood {
  private final Stage stage;
  private final ApiServer kube;
  private final Map<String, String> shareable = new HashMap<>();
  final String portId;
  private Replica controller;

  Neighbourhood(Stage stage, ApiServer kube) {
    this.stage = stage;
    this.kube = kube;
    var server = stage.cloud.servers().add("a");
    portId = server.portIds().getFirst();
    kube.put(Cluster.nodeOf(server));
    new Hands(stage)
        .send(
            "PUT",
            "routers/" + stage.cloud.topology().routerId(),
            "{'router':{'routes':[{'destination':'10.245.0.0/24','nexthop':'%s'}]}}",
            server.address());
    Picture.of(stage.cloud).resources().keySet().forEach(id -> stage.ledger.credit(Maker.HAND, id));
    stage.ledger.credit(Maker.NEIGHBOUR, portId);
  }

  /** The second cluster, which runs this controller, creates or deletes a Service. */
  record NeighbourToggles(String service) implements Event {
    @Override
    public void happen(Stage stage) {
      stage.neighbourhood.toggle(service);
    }
  }

  /** The second cluster has upstream's controller make a load balancer, which has no stamps. */
  record UpstreamCreates(String service) implements Event {
    @Override
    public void happen(Stage stage) {
      stage.neighbourhood.build(Naming.upstream("kubernetes", service), Knob.firstPort(service));
    }
  }

  /** A Service is restored from the second cluster's backup, with its annotations. */
  record RestoreNeighbours(String service) implements Event {
    @Override
    public void happen(Stage stage) {
      var cloud = Picture.of(stage.cloud);
      cloud.balancers().stream()
          .filter(
              balancer ->
                  !stage.ledger.isHomeMade(balancer)
                      && balancer.text("name").endsWith("_" + service))
          .findFirst()
          .filter(_ -> stage.kube.find(service).isEmpty())
          .ifPresent(
              balancer ->
                  stage.kube.create(
                      ServiceEvent.draft(service)
                          .with(ServiceEvent.ID, balancer.id())
                          .with("load-balancer-address", cloud.addressOf(balancer))));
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
    var hands = new Hands(stage);
    var maker = naming.tags().isEmpty() ? Maker.HAND : Maker.NEIGHBOUR;
    var made = hands.balancer(maker, naming, port, kube.nodes());
    made.ifPresent(
        balancer ->
            hands.floatingIp(
                maker, balancer.text("vip_port_id"), "Floating IP for " + naming.description()));
    return made;
  }

  private void toggle(String service) {
    if (kube.find(service).isPresent()) {
      kube.delete(service);
    } else {
      kube.create(ServiceEvent.draft(service));
    }
    if (controller == null) {
      controller = new Replica(stage, Maker.NEIGHBOUR, kube, Seams.INTACT);
    }
    controller.run(12);
  }
}
