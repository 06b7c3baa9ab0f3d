package occm.app.wiring;

import occm.app.flags.Flags;
import occm.core.queue.Scheduler;
import occm.core.service.KubeServiceWriter;
import occm.core.service.ServiceController;
import occm.octavia.OctaviaLoadBalancers;
import occm.octavia.cloud.Cloud;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerKeys;

/** Builds the Service controller. */
record ServiceWiring(ControllerContext context, SharedClients shared) {
  boolean start(Scheduler scheduler) {
    if (!context.config().section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.ENABLED)) {
      return false;
    }
    var flags = context.flags();
    var session = context.openStack();
    var loadBalancers =
        OctaviaLoadBalancers.create(
            new ServiceRequests(
                flags.get(Flags.CLUSTER_NAME),
                context.config(),
                context.cluster(),
                session::region),
            Cloud.of(session, shared.portEditor(), context.time()),
            shared.project(),
            context.mode(),
            context.kube().providerEvents(),
            context.time(),
            context.registry());
    var writer =
        new KubeServiceWriter(
            context.client(Controller.SERVICE),
            context.kube().providerClient(context.guard()),
            context.guard(),
            context.time());
    new ServiceController(
            context.cluster(),
            writer,
            loadBalancers,
            context.events(Controller.SERVICE),
            context.time(),
            context.registry())
        .start(scheduler, flags.get(Flags.CONCURRENT_SERVICE_SYNCS));
    return true;
  }
}
