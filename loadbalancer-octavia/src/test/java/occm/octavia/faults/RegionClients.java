package occm.octavia.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.model.Service;
import occm.core.rig.Cache;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.service.LoadBalancers;
import occm.core.time.ManualTime;
import occm.octavia.OctaviaLoadBalancers;
import occm.octavia.cloud.Cloud;
import occm.octavia.region.RegionChooser;
import occm.octavia.region.RegionReader;
import occm.octavia.region.RegionalLoadBalancers;
import occm.octavia.service.ServiceRequests;
import occm.openstack.instances.AddressRules;
import occm.openstack.instances.LocalServer;
import occm.openstack.instances.NovaInstances;
import occm.openstack.instances.RecentProjectCheck;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.regions.NodeRegions;
import occm.openstack.regions.RegionCluster;
import occm.openstack.session.CloudConnection;
import occm.openstack.session.CloudRegion;

/** One region's clients, which a process's controllers share. */
record RegionClients(
    CloudRegion region,
    RegionCluster cluster,
    PortEditor ports,
    NovaInstances instances,
    ProjectCheck freshCheck,
    ProjectCheck project) {
  /** With those of the region in [Global] first. */
  static List<RegionClients> of(
      CloudConnection connection, Cache cache, Interceptor interceptor, ManualTime time) {
    var all = new ArrayList<RegionClients>();
    for (var region : connection.regions()) {
      var session = region.session();
      var cluster = new RegionCluster(cache, NodeRegions.of(connection.regions()), session);
      var instances =
          new NovaInstances(
              new NovaInstances.Settings(
                  new AddressRules(false, Set.of(), Set.of(), List.of()), false),
              session,
              new Networks(session, time),
              new LocalServer("controller", Optional::empty),
              time);
      var check = interceptor.projectCheck(cluster.projectCheck(instances::hasFoundServer));
      all.add(
          new RegionClients(
              region,
              cluster,
              new PortEditor(session, time, Runnable::run),
              instances,
              check,
              new RecentProjectCheck(check, time)));
    }
    return all;
  }

  /** An engine for each region, behind the one that chooses among them. */
  static LoadBalancers loadBalancers(
      List<RegionClients> all,
      Supplier<Mode> mode,
      Events events,
      BiConsumer<Service, Set<String>> gates,
      ManualTime time) {
    var readers = new ArrayList<RegionReader>();
    var engines = new ArrayList<LoadBalancers>();
    for (var clients : all) {
      var region = clients.region();
      var requests =
          new ServiceRequests(
              "kubernetes", region.config(), RegionReader.viewOf(clients.cluster()), region::name);
      var cloud = Cloud.of(region.session(), clients.ports(), time);
      readers.add(new RegionReader(region.name(), requests, cloud, clients.project()));
      engines.add(
          OctaviaLoadBalancers.create(
              requests, cloud, clients.project(), mode, events, gates, time, region.meters()));
    }
    return new RegionalLoadBalancers(new RegionChooser(readers), engines, mode, events);
  }
}
