package occm.octavia.rig;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.gate.GateController;
import occm.core.model.Service;
import occm.core.rig.Cache;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.safety.WriteGuard;
import occm.core.service.LoadBalancers;
import occm.core.service.ServiceController;
import occm.core.time.ManualTime;
import occm.octavia.OctaviaLoadBalancers;
import occm.octavia.cloud.Cloud;
import occm.octavia.region.RegionChooser;
import occm.octavia.region.RegionReader;
import occm.octavia.region.RegionalLoadBalancers;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.access.Host;
import occm.openstack.instances.RecentProjectCheck;
import occm.openstack.network.PortEditor;
import occm.openstack.regions.NodeRegions;
import occm.openstack.regions.RegionCluster;
import occm.openstack.session.CloudConnection;
import occm.openstack.session.SessionContext;
import occm.openstack.transport.Transport;
import occm.sim.Simulator;

/** One life of the Service controller, wired as in production but for its threads and sockets. */
public final class Controller {
  public final MeterRegistry meters = new SimpleMeterRegistry();
  public final Cache cache;
  final SteppedScheduler scheduler;

  Controller(Cluster cluster, Simulator cloud, ManualTime time) {
    cache = new Cache(cluster.kube);
    scheduler = new SteppedScheduler(time);
    var connection =
        connect(
            cloud.cloudConf() + "\n" + cluster.config,
            time,
            meters,
            () -> {},
            new InProcessTransport(cloud, time));
    var gates =
        new GateController(
            cache, cluster.kube, ServiceRequests.havingPodMembers(connection.config()), scheduler);
    gates.start();
    var loadBalancers =
        wire(
            cluster.name, connection, cache, () -> cluster.mode, cluster.kube, gates::report, time);
    new ServiceController(cache, cluster.kube, loadBalancers, cluster.kube, time, meters)
        .start(scheduler, 1);
  }

  /** An engine for each region, behind the one that chooses among them. */
  public static LoadBalancers wire(
      String clusterName,
      CloudConnection connection,
      Cache cache,
      Supplier<Mode> mode,
      Events events,
      BiConsumer<Service, Set<String>> gates,
      ManualTime time) {
    var regions = connection.regions();
    var readers = new ArrayList<RegionReader>();
    var engines = new ArrayList<LoadBalancers>();
    for (var region : regions) {
      var part = new RegionCluster(cache, NodeRegions.of(regions), region.session());
      var requests =
          new ServiceRequests(
              clusterName, region.config(), RegionReader.viewOf(part), region::name);
      var cloud =
          Cloud.of(region.session(), new PortEditor(region.session(), time, Runnable::run), time);
      var check = new RecentProjectCheck(part.projectCheck(() -> false), time);
      readers.add(new RegionReader(region.name(), requests, cloud, check));
      engines.add(
          OctaviaLoadBalancers.create(
              requests, cloud, check, mode, events, gates, time, region.meters()));
    }
    return new RegionalLoadBalancers(new RegionChooser(readers), engines, mode, events);
  }

  /** Reads this text as cloud.conf. */
  public static CloudConnection connect(
      String config, ManualTime time, MeterRegistry meters, WriteGuard guard, Transport transport) {
    try {
      var file = Files.writeString(Files.createTempFile("cloud", ".conf"), config);
      var nowhere = file.resolveSibling("none");
      try {
        return CloudConnection.open(
            file,
            LoadBalancerSections.SECTIONS,
            new SessionContext(
                time,
                new Random(0),
                meters,
                guard,
                "test",
                List.of(),
                new Host(Map.of(), nowhere, nowhere),
                _ -> transport));
      } finally {
        Files.delete(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
