package occm.openstack.network;

import java.util.List;
import java.util.Optional;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;

/** Reads Neutron's routers, always afresh. */
public final class Routers {
  private final OpenStack cloud;

  public Routers(OpenStack cloud) {
    this.cloud = cloud;
  }

  public Optional<Router> find(String id) {
    return neutron().find(Call.get("router_get", "routers", id), "router", Router.class);
  }

  /** All that the credentials can see, without their routes. */
  public List<Router> list() {
    var call =
        Call.get("router_list", "routers").where("fields", List.of("id", "external_gateway_info"));
    return neutron().list(call, "routers", Router.class);
  }

  /** All that the credentials can see, with their routes and revisions. */
  public List<Router> listWithRoutes() {
    var call =
        Call.get("router_list", "routers")
            .where("fields", List.of("id", "routes", "revision_number", "external_gateway_info"));
    return neutron().list(call, "routers", Router.class);
  }

  private ServiceApi neutron() {
    return cloud.api(ServiceType.NETWORK);
  }
}
