package occm.app.wiring;

import java.util.List;
import java.util.Set;
import occm.app.flags.FlagValues;
import occm.core.queue.Scheduler;
import occm.octavia.service.ServedClasses;
import occm.octavia.settings.LoadBalancerSections;
import occm.octavia.settings.Policies;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.SectionSpec;
import occm.openstack.instances.NodeKeys;
import occm.openstack.routes.RouteKeys;

/** Builds the controllers, and what they share. */
public final class Controllers {
  /** The sections of cloud.conf beyond [Global] and [Metadata]. */
  public static final List<SectionSpec> SECTIONS =
      List.of(
          NodeKeys.NETWORKING,
          NodeKeys.NODE,
          RouteKeys.SECTION,
          LoadBalancerSections.SECTION,
          LoadBalancerSections.CLASS,
          Policies.SECTION);

  private final NodeWiring nodes;
  private final RouteWiring routes;
  private final ServiceWiring services;

  public Controllers(ControllerContext context) {
    var shared =
        context.regions().stream().map(region -> SharedClients.of(context, region)).toList();
    this.nodes = new NodeWiring(context, shared);
    this.routes = new RouteWiring(context, shared);
    this.services = new ServiceWiring(context, shared);
  }

  /**
   * Validates the controllers' settings at start-up, so that a standby fails now and not when it
   * becomes the leader.
   */
  public static void check(Set<Controller> enabled, FlagValues flags, CloudConfig config) {
    if (enabled.contains(Controller.ROUTE)) {
      RouteWiring.check(flags, config);
    }
    if (enabled.contains(Controller.SERVICE)) {
      ServedClasses.read(config);
    }
  }

  /** Registers the controller's work. False if the configuration gives it nothing to do. */
  public boolean start(Controller controller, Scheduler scheduler) {
    return switch (controller) {
      case CLOUD_NODE -> nodes.startNodeController(scheduler);
      case CLOUD_NODE_LIFECYCLE -> nodes.startLifecycleController(scheduler);
      case ROUTE -> routes.start(scheduler);
      case SERVICE -> services.start(scheduler);
    };
  }
}
