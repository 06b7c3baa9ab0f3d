package occm.openstack.network;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;
import occm.openstack.network.Router.ExtraRoute;

/** Changes one router's extra routes, and keeps what others put there. */
public final class RouterEditor {
  private final OpenStack cloud;
  private final Extensions extensions;
  private final String routerId;

  public RouterEditor(OpenStack cloud, Extensions extensions, String routerId) {
    this.cloud = cloud;
    this.extensions = extensions;
    this.routerId = routerId;
  }

  public Router read() {
    if (!isAtomic() && !extensions.has("extraroute")) {
      throw new ProblemException(
          Reason.ROUTES_UNSUPPORTED,
          "Neutron lacks the extension extraroute, so no pod range can be routed.",
          "Remove [Route] router-id, and use a network plugin with an overlay.");
    }
    return new Routers(cloud)
        .find(routerId)
        .orElseThrow(
            () ->
                new ProblemException(
                    Reason.ROUTER_NOT_FOUND,
                    "Project %s has no router %s.".formatted(cloud.projectId(), routerId),
                    "Correct [Route] router-id."));
  }

  public void add(List<ExtraRoute> routes) {
    if (isAtomic()) {
      send(Call.put("router_update", "routers", routerId, "add_extraroutes"), routes);
    } else {
      rewrite(table -> Stream.concat(table.stream(), routes.stream()).distinct().toList());
    }
  }

  /** Takes a predicate, since Neutron removes a route only if it is spelt as it was added. */
  public void remove(Predicate<ExtraRoute> unwanted) {
    if (isAtomic()) {
      var listed = read().routes().stream().filter(unwanted).toList();
      if (!listed.isEmpty()) {
        send(Call.put("router_update", "routers", routerId, "remove_extraroutes"), listed);
      }
    } else {
      rewrite(table -> table.stream().filter(unwanted.negate()).toList());
    }
  }

  private void rewrite(UnaryOperator<List<ExtraRoute>> change) {
    for (int attempt = 1; ; attempt++) {
      var router = read();
      var table = change.apply(router.routes());
      try {
        if (!table.equals(router.routes())) {
          send(
              Revisions.guard(
                  Call.put("router_update", "routers", routerId), router.revisionNumber()),
              table);
        }
        return;
      } catch (OpenStackException failure) {
        if (!Revisions.wasOutdated(failure) || attempt == Revisions.ATTEMPTS) {
          throw failure;
        }
      }
    }
  }

  private void send(Call call, List<ExtraRoute> routes) {
    cloud.api(ServiceType.NETWORK).send(call.sending("router", Map.of("routes", routes)));
  }

  private boolean isAtomic() {
    return extensions.has("extraroute-atomic");
  }
}
