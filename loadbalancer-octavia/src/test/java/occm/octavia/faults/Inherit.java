package occm.octavia.faults;

import java.util.List;
import occm.core.model.Service;
import occm.octavia.faults.OpenStackUser.Naming;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroundTruth.Creator;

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
  public void apply(Environment env) {
    boolean taken =
        CloudState.of(env.cloud).balancers().stream()
            .anyMatch(balancer -> balancer.text("description").contains("/" + service + " "));
    if (env.kube.find(service).isPresent() || taken) {
      return;
    }
    var desired = new DesiredService(env.kube.create(ServiceEvent.draft(service)));
    var naming =
        switch (from) {
          case UPSTREAM, UPSTREAM_UNPUBLISHED -> Naming.upstream("kubernetes", service);
          case OTHER_CLUSTER_NAME -> Naming.upstream("former", service);
          case IN_TREE -> Naming.inTree(desired.inTreeName());
          case BACKUP ->
              Naming.upstream("kubernetes", service, "occm_cluster_lost", "occm_service_lost");
        };
    var user = new OpenStackUser(env);
    var nodes = env.kube.nodes().stream().filter(CloudState.of(env.cloud)::hasServerOf).toList();
    user.balancer(Creator.HOME, naming, ServiceField.firstPort(service), nodes)
        .ifPresent(
            balancer -> {
              var port = balancer.text("vip_port_id");
              var ip =
                  from == From.IN_TREE
                      ? user.floatingIp(Creator.USER_PROVIDED, port, "")
                      : user.floatingIp(
                          Creator.HOME, port, "Floating IP for " + naming.description());
              var address = ip.map(made -> made.text("floating_ip_address"));
              env.kube.setFinalizers(service, List.of(Service.FINALIZER));
              if (from == From.BACKUP) {
                env.kube.edit(service, draft -> draft.with("adopt", balancer.id()));
              } else if (from != From.IN_TREE) {
                env.kube.edit(service, draft -> draft.with(ServiceEvent.ID, balancer.id()));
              }
              if (from != From.BACKUP && from != From.UPSTREAM_UNPUBLISHED && address.isPresent()) {
                env.kube.edit(service, draft -> draft.with("load-balancer-address", address.get()));
                env.kube.publish(service, address.get());
                env.truth.addresses.put(desired.service().uid(), address.get());
              }
            });
  }
}
