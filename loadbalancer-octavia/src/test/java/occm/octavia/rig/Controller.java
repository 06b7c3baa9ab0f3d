package occm.octavia.rig;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import occm.core.rig.Cache;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.WriteGuard;
import occm.core.service.ServiceController;
import occm.core.time.ManualTime;
import occm.octavia.OctaviaLoadBalancers;
import occm.octavia.cloud.Cloud;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerKeys;
import occm.openstack.access.Host;
import occm.openstack.instances.ReadyServerCheck;
import occm.openstack.instances.RecentProjectCheck;
import occm.openstack.network.PortEditor;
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
    var session = connection.session();
    var loadBalancers =
        OctaviaLoadBalancers.create(
            new ServiceRequests(cluster.name, connection.config(), cache, session::region),
            Cloud.of(session, new PortEditor(session, time, Runnable::run), time),
            new RecentProjectCheck(new ReadyServerCheck(cache, session), time),
            () -> cluster.mode,
            cluster.kube,
            time,
            meters);
    new ServiceController(cache, cluster.kube, loadBalancers, cluster.kube, time, meters)
        .start(scheduler, 1);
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
            LoadBalancerKeys.SECTIONS,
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
