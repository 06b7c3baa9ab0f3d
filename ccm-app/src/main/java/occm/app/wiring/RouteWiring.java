package occm.app.wiring;

import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.core.net.Cidr;
import occm.core.queue.Scheduler;
import occm.core.route.KubeConditionWriter;
import occm.core.route.RouteController;
import occm.octavia.settings.LoadBalancerKeys;
import occm.openstack.config.CloudConfig;
import occm.openstack.routes.NeutronRoutes;
import occm.openstack.routes.RouteKeys;

/** Builds the route controller. */
record RouteWiring(ControllerContext context, SharedClients shared) {

  static void check(FlagValues flags, CloudConfig config) {
    var ranges = flags.get(Flags.CLUSTER_CIDR);
    boolean onePerFamily = ranges.stream().map(Cidr::family).distinct().count() == ranges.size();
    if (!routerId(config).isEmpty() && (ranges.isEmpty() || !onePerFamily)) {
      throw new FlagException(
          "[Route] router-id is set, so %s must hold one range, or one of each family."
              .formatted(Flags.CLUSTER_CIDR),
          "Pass the pods' ranges, such as %s=10.244.0.0/16, or %s=false."
              .formatted(Flags.CLUSTER_CIDR, Flags.CONFIGURE_CLOUD_ROUTES));
    }
  }

  boolean start(Scheduler scheduler) {
    var routerId = routerId(context.config());
    if (routerId.isEmpty()) {
      return false;
    }
    var flags = context.flags();
    var settings =
        new RouteController.Settings(
            flags.get(Flags.CLUSTER_CIDR),
            flags.get(Flags.ROUTE_RECONCILIATION_PERIOD),
            context.config().section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.DRIFT_CHECK),
            context.mode());
    var routes =
        new NeutronRoutes(
            routerId, context.openStack(), shared.subnets(), shared.portEditor(), context.time());
    var conditions =
        new KubeConditionWriter(context.client(Controller.ROUTE), context.guard(), context.time());
    new RouteController(
            settings,
            context.cluster(),
            routes,
            shared.project(),
            conditions,
            context.events(Controller.ROUTE),
            context.registry(),
            context.time())
        .start(scheduler);
    return true;
  }

  private static String routerId(CloudConfig config) {
    return config.section(RouteKeys.SECTION).get(RouteKeys.ROUTER_ID);
  }
}
