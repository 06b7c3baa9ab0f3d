package occm.app.wiring;

import java.util.ArrayList;
import java.util.List;
import occm.app.flags.Flags;
import occm.core.gate.GateController;
import occm.core.gate.KubeGateWriter;
import occm.core.queue.Scheduler;
import occm.core.service.KubeServiceWriter;
import occm.core.service.LoadBalancers;
import occm.core.service.ServiceController;
import occm.octavia.OctaviaLoadBalancers;
import occm.octavia.cloud.Cloud;
import occm.octavia.region.RegionChooser;
import occm.octavia.region.RegionReader;
import occm.octavia.region.RegionalLoadBalancers;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;

/** Builds the Service controller. */
record ServiceWiring(ControllerContext context, List<SharedClients> regions) {
  boolean start(Scheduler scheduler) {
    if (!context.config().section(LoadBalancerSections.SECTION).get(LoadBalancerKeys.ENABLED)) {
      return false;
    }
    var flags = context.flags();
    var events = context.kube().providerEvents();
    var gates =
        new GateController(
            context.cluster(),
            new KubeGateWriter(
                context.kube().connection().client(context.guard()),
                context.guard(),
                context.time()),
            ServiceRequests.havingPodMembers(context.config()),
            scheduler);
    gates.start();
    var readers = new ArrayList<RegionReader>();
    var engines = new ArrayList<LoadBalancers>();
    for (var shared : regions) {
      var region = shared.region();
      var requests =
          new ServiceRequests(
              flags.get(Flags.CLUSTER_NAME),
              region.config(),
              RegionReader.viewOf(shared.cluster()),
              region::name);
      var cloud = Cloud.of(region.session(), shared.portEditor(), context.time());
      readers.add(new RegionReader(region.name(), requests, cloud, shared.project()));
      engines.add(
          OctaviaLoadBalancers.create(
              requests,
              cloud,
              shared.project(),
              context.mode(),
              events,
              gates::report,
              context.time(),
              region.meters()));
    }
    var loadBalancers =
        new RegionalLoadBalancers(new RegionChooser(readers), engines, context.mode(), events);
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
