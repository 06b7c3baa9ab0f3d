package occm.app.wiring;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import occm.core.safety.ProjectCheck;
import occm.openstack.instances.ReadyServerCheck;
import occm.openstack.instances.RecentProjectCheck;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Subnets;
import org.slf4j.MDC;

/**
 * The clients that all controllers share, so that they use one cache and their writes to a port are
 * merged.
 */
record SharedClients(
    Networks networks, Subnets subnets, PortEditor portEditor, ProjectCheck project) {
  static SharedClients of(ControllerContext context) {
    var cloud = context.openStack();
    var time = context.time();
    return new SharedClients(
        new Networks(cloud, time),
        new Subnets(cloud, time),
        new PortEditor(cloud, time, SharedClients::startHelper),
        new RecentProjectCheck(new ReadyServerCheck(context.cluster(), cloud), time));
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
