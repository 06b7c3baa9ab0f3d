package occm.octavia.faults;

import java.util.List;
import occm.core.model.Service;
import occm.octavia.faults.Hands.Naming;
import occm.octavia.faults.check.Ledger.Maker;
import occm.octavia.faults.check.Picture;
import occm.octavia.faults.check.Wish;

/** A Service appears together with the load balancer that an earlier controller made for it. */
record Inherit(String service, From from) implements Event {

  enum From {
    UPSTREAM,
    /** It stopped before it wrote the status, so only the members show whose this is. */
    UPSTREAM_UNPUBLISHED,
    OTHER_CLUSTER_NAME,
    IN_TREE,
    /** A lost cluster's, which the user tells the Service to adopt. */
    BACKUP
  }

  @Override
  public void happen(Stage stage) {
    boolean taken =
        Picture.of(stage.cloud).balancers().stream()
            .anyMatch(balancer -> balancer.text("description").contains("/" + service + " "));
    if (stage.kube.find(service).isPresent() || taken) {
      return;
    }
    var wish = new Wish(stage.kube.create(ServiceEvent.draft(service)));
    var naming =
        switch (from) {
          case UPSTREAM, UPSTREAM_UNPUBLISHED -> Naming.upstream("kubernetes", service);
          case OTHER_CLUSTER_NAME -> Naming.upstream("former", service);
          case IN_TREE -> Naming.inTree(wish.inTreeName());
          case BACKUP ->
              Naming.upstream("kubernetes", service, "occm_cluster_lost", "occm_service_lost");
        };
    var hands = new Hands(stage);
    var nodes = stage.kube.nodes().stream().filter(Picture.of(stage.cloud)::hasServerOf).toList();
    hands
        .balancer(Maker.HOME, naming, Knob.firstPort(service), nodes)
        .ifPresent(
            balancer -> {
              var port = balancer.text("vip_port_id");
              var ip =
                  from == From.IN_TREE
                      ? hands.floatingIp(Maker.LENT, port, "")
                      : hands.floatingIp(
                          Maker.HOME, port, "Floating IP for " + naming.description());
              var address = ip.map(made -> made.text("floating_ip_address"));
              stage.kube.setFinalizers(service, List.of(Service.FINALIZER));
              if (from == From.BACKUP) {
                stage.kube.edit(service, draft -> draft.with("adopt", balancer.id()));
              } else if (from != From.IN_TREE) {
                stage.kube.edit(service, draft -> draft.with(ServiceEvent.ID, balancer.id()));
              }
              if (from != From.BACKUP && from != From.UPSTREAM_UNPUBLISHED && address.isPresent()) {
                stage.kube.edit(
                    service, draft -> draft.with("load-balancer-address", address.get()));
                stage.kube.publish(service, address.get());
                stage.ledger.addresses.put(wish.service().uid(), address.get());
              }
            });
  }
}
