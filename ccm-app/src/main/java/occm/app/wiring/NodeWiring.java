package occm.app.wiring;

import java.util.List;
import occm.app.flags.Flags;
import occm.core.node.KubeNodeWriter;
import occm.core.node.LifecycleController;
import occm.core.node.NodeController;
import occm.core.node.NodeWriter;
import occm.core.node.OutOfServiceTainter;
import occm.core.queue.Scheduler;
import occm.core.time.Timekeeper;
import occm.metadata.InstanceMetadata;
import occm.metadata.MetadataReader;
import occm.openstack.instances.LocalServer;
import occm.openstack.instances.NodeKeys;
import occm.openstack.instances.NovaInstances;
import occm.openstack.network.Networks;
import occm.openstack.regions.NodeRegionController;
import occm.openstack.regions.NodeRegions;
import occm.openstack.regions.ServerSearch;
import occm.openstack.session.CloudRegion;

/** Builds a node controller and a lifecycle controller for each region. */
public final class NodeWiring {
  private final ControllerContext context;
  private final List<SharedClients> regions;

  NodeWiring(ControllerContext context, List<SharedClients> regions) {
    this.context = context;
    this.regions = regions;
  }

  public static NovaInstances instances(
      CloudRegion region, Networks networks, MetadataReader metadata, Timekeeper time) {
    // With its region in the provider ID, upstream's controller leaves a Node alone after a
    // rollback.
    boolean regionalIds =
        !region.section().isEmpty() || "true".equals(System.getenv("OS_CCM_REGIONAL"));
    var settings =
        new NovaInstances.Settings(
            NodeKeys.addressRules(region.config()),
            regionalIds,
            !region.config().regions().isEmpty());
    var local = new LocalServer(HostName.read(), () -> metadata.find().map(InstanceMetadata::uuid));
    return new NovaInstances(settings, region.session(), networks, local, time);
  }

  boolean startNodeController(Scheduler scheduler) {
    var flags = context.flags();
    var settings =
        new NodeController.Settings(
            flags.get(Flags.CONCURRENT_NODE_SYNCS),
            flags.get(Flags.NODE_STATUS_UPDATE_FREQUENCY),
            context.config().section(NodeKeys.NODE).get(NodeKeys.FOLLOW_LABELS));
    var writer = writer(Controller.CLOUD_NODE);
    var events = context.events(Controller.CLOUD_NODE);
    for (var shared : regions) {
      new NodeController(
              settings,
              shared.cluster().own(),
              shared.instances(),
              writer,
              events,
              shared.region().meters(),
              context.time())
          .start(shared.scheduler(scheduler));
    }
    if (regions.size() > 1) {
      var finder =
          new NodeRegionController(
              NodeRegions.of(context.regions()), context.cluster(), writer, events, context.time());
      for (var shared : regions) {
        finder.start(
            shared.scheduler(scheduler),
            new ServerSearch(shared.region().name(), shared.instances(), shared.project()));
      }
    }
    return true;
  }

  boolean startLifecycleController(Scheduler scheduler) {
    boolean deleteNodes = context.config().section(NodeKeys.NODE).get(NodeKeys.DELETE_WHEN_GONE);
    var settings =
        new LifecycleController.Settings(
            context.flags().get(Flags.NODE_MONITOR_PERIOD), deleteNodes, context.mode());
    var writer = writer(Controller.CLOUD_NODE_LIFECYCLE);
    var events = context.events(Controller.CLOUD_NODE_LIFECYCLE);
    var outOfService =
        new OutOfServiceTainter(
            NodeKeys.outOfService(context.config()),
            context.cluster(),
            writer,
            events,
            context.mode(),
            context.time());
    for (var shared : regions) {
      new LifecycleController(
              settings,
              shared.cluster().own(),
              shared.instances(),
              shared.freshCheck(),
              writer,
              outOfService,
              events,
              context.time())
          .start(shared.scheduler(scheduler));
    }
    return true;
  }

  private NodeWriter writer(Controller controller) {
    return new KubeNodeWriter(context.client(controller), context.guard());
  }
}
