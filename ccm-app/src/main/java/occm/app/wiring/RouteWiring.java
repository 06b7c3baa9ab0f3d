package occm.app.wiring;

import java.util.List;
import java.util.stream.Stream;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.core.events.Events;
import occm.core.net.Cidr;
import occm.core.queue.Scheduler;
import occm.core.route.ConditionWriter;
import occm.core.route.KubeConditionWriter;
import occm.core.route.RouteController;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.config.CloudConfig;
import occm.openstack.routes.NeutronRoutes;
import occm.openstack.routes.RouteKeys;

/** Builds a route controller for each region that has a router. */
record RouteWiring(ControllerContext context, List<SharedClients> regions) {

  static void check(FlagValues flags, CloudConfig config) {
    var ranges = flags.get(Flags.CLUSTER_CIDR);
    boolean onePerFamily = ranges.stream().map(Cidr::family).distinct().count() == ranges.size();
    if (Stream.concat(Stream.of(config), config.regions().values().stream())
            .anyMatch(own -> !routerId(own).isEmpty())
        && (ranges.isEmpty() || !onePerFamily)) {
      throw new FlagException(
          "[Route] router-id is set, so %s must hold one range, or one of each family."
              .formatted(Flags.CLUSTER_CIDR),
          "Pass the pods' ranges, such as %s=10.244.0.0/16, or %s=false."
              .formatted(Flags.CLUSTER_CIDR, Flags.CONFIGURE_CLOUD_ROUTES));
    }
  }

  boolean start(Scheduler scheduler) {
    var routed =
        regions.stream().filter(shared -> !routerId(shared.region().config()).isEmpty()).toList();
    if (routed.isEmpty()) {
      return false;
    }
    var conditions =
        new KubeConditionWriter(context.client(Controller.ROUTE), context.guard(), context.time());
    var events = context.events(Controller.ROUTE);
    routed.forEach(
        shared -> controller(shared, conditions, events).start(shared.scheduler(scheduler)));
    return true;
  }

  private RouteController controller(
      SharedClients shared, ConditionWriter conditions, Events events) {
    var flags = context.flags();
    var region = shared.region();
    var settings =
        new RouteController.Settings(
            flags.get(Flags.CLUSTER_CIDR),
            flags.get(Flags.ROUTE_RECONCILIATION_PERIOD),
            region.config().section(LoadBalancerSections.SECTION).get(LoadBalancerKeys.DRIFT_CHECK),
            context.mode());
    var router =
        new NeutronRoutes(
            routerId(region.config()),
            region.session(),
            shared.subnets(),
            shared.portEditor(),
            context.time());
    return new RouteController(
        settings,
        shared.cluster().served(),
        shared.cluster().routes(router),
        shared.project(),
        conditions,
        events,
        region.meters(),
        context.time());
  }

  private static String routerId(CloudConfig config) {
    return config.section(RouteKeys.SECTION).get(RouteKeys.ROUTER_ID);
  }
}
