package occm.openstack.routes;

import occm.openstack.config.ConfigKey;
import occm.openstack.config.SectionSpec;

/** The keys of [Route]. */
public final class RouteKeys {
  public static final ConfigKey<String> ROUTER_ID =
      ConfigKey.text(
          "router-id",
          "The router that gets a route for each Node's pod ranges. Turns the route controller on, which then needs `--cluster-cidr`.");

  public static final SectionSpec SECTION = SectionSpec.of("Route", ROUTER_ID);

  private RouteKeys() {}
}
