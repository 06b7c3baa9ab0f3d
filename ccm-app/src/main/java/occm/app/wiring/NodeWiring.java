package occm.app.wiring;

import occm.app.flags.Flags;
import occm.core.node.Instances;
import occm.core.node.KubeNodeWriter;
import occm.core.node.LifecycleController;
import occm.core.node.NodeController;
import occm.core.node.NodeWriter;
import occm.core.queue.Scheduler;
import occm.core.time.Timekeeper;
import occm.metadata.InstanceMetadata;
import occm.metadata.MetadataReader;
import occm.openstack.api.OpenStack;
import occm.openstack.config.CloudConfig;
import occm.openstack.instances.LocalServer;
import occm.openstack.instances.NodeKeys;
import occm.openstack.instances.NovaInstances;
import occm.openstack.instances.ReadyServerCheck;
import occm.openstack.network.Networks;

/** Builds the node controller and the lifecycle controller. */
public final class NodeWiring {
  private final ControllerContext context;
  private final Instances instances;

  NodeWiring(ControllerContext context, SharedClients shared) {
    this.context = context;
    this.instances =
        instances(
            context.config(),
            context.openStack(),
            shared.networks(),
            context.metadata(),
            context.time());
  }

  public static Instances instances(
      CloudConfig config,
      OpenStack cloud,
      Networks networks,
      MetadataReader metadata,
      Timekeeper time) {
    var settings =
        new NovaInstances.Settings(
            NodeKeys.addressRules(config), "true".equals(System.getenv("OS_CCM_REGIONAL")));
    var local = new LocalServer(HostName.read(), () -> metadata.find().map(InstanceMetadata::uuid));
    return new NovaInstances(settings, cloud, networks, local, time);
  }

  boolean startNodeController(Scheduler scheduler) {
    var flags = context.flags();
    var settings =
        new NodeController.Settings(
            flags.get(Flags.CONCURRENT_NODE_SYNCS), flags.get(Flags.NODE_STATUS_UPDATE_FREQUENCY));
    new NodeController(
            settings,
            context.cluster(),
            instances,
            writer(Controller.CLOUD_NODE),
            context.events(Controller.CLOUD_NODE),
            context.registry(),
            context.time())
        .start(scheduler);
    return true;
  }

  boolean startLifecycleController(Scheduler scheduler) {
    boolean deleteNodes = context.config().section(NodeKeys.NODE).get(NodeKeys.DELETE_WHEN_GONE);
    var settings =
        new LifecycleController.Settings(
            context.flags().get(Flags.NODE_MONITOR_PERIOD), deleteNodes, context.mode());
    var project = new ReadyServerCheck(context.cluster(), context.openStack());
    new LifecycleController(
            settings,
            context.cluster(),
            instances,
            project,
            writer(Controller.CLOUD_NODE_LIFECYCLE),
            context.events(Controller.CLOUD_NODE_LIFECYCLE),
            context.time())
        .start(scheduler);
    return true;
  }

  private NodeWriter writer(Controller controller) {
    return new KubeNodeWriter(context.client(controller), context.guard());
  }
}
