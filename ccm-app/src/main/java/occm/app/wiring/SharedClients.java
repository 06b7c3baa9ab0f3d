package occm.app.wiring;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import occm.core.queue.RegionScheduler;
import occm.core.queue.Scheduler;
import occm.core.safety.ProjectCheck;
import occm.openstack.instances.NovaInstances;
import occm.openstack.instances.RecentProjectCheck;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Subnets;
import occm.openstack.regions.NodeRegions;
import occm.openstack.regions.RegionCluster;
import occm.openstack.session.CloudRegion;
import org.slf4j.MDC;

/**
 * One region's clients. All controllers share them, so that they use one cache and their writes to
 * a port are merged.
 *
 * @param freshCheck asks Nova each time
 * @param project remembers the answer for some seconds
 */
record SharedClients(
    CloudRegion region,
    RegionCluster cluster,
    NovaInstances instances,
    Subnets subnets,
    PortEditor portEditor,
    ProjectCheck freshCheck,
    ProjectCheck project) {
  static SharedClients of(ControllerContext context, CloudRegion region) {
    var cloud = region.session();
    var time = context.time();
    var cluster = new RegionCluster(context.cluster(), NodeRegions.of(context.regions()), cloud);
    var instances =
        NodeWiring.instances(region, new Networks(cloud, time), context.metadata(), time);
    var check = cluster.projectCheck(instances::hasFoundServer);
    return new SharedClients(
        region,
        cluster,
        instances,
        new Subnets(cloud, time),
        new PortEditor(cloud, time, SharedClients::startHelper),
        check,
        new RecentProjectCheck(check, time));
  }

  Scheduler scheduler(Scheduler shared) {
    return new RegionScheduler(shared, region.section());
  }

  /**
   * Copies the log context to the new thread, so that its log lines name the Service or the router.
   */
  private static void startHelper(Runnable work) {
    var context = requireNonNullElse(MDC.getCopyOfContextMap(), Map.<String, String>of());
    Thread.startVirtualThread(
        () -> {
          MDC.setContextMap(context);
          work.run();
        });
  }
}
