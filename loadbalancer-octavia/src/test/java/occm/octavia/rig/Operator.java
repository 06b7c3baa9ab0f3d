package occm.octavia.rig;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import occm.core.model.ClusterView;
import occm.core.problem.Problem;
import occm.core.rig.Cache;
import occm.core.time.ManualTime;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.FreshReads;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.inspect.Adoption;
import occm.octavia.inspect.AdoptionMarker;
import occm.octavia.inspect.Diagnosis;
import occm.octavia.inspect.DryRun;
import occm.octavia.inspect.OrphanSearch;
import occm.octavia.inspect.OrphanSweep;
import occm.octavia.inspect.Scope;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServiceRequests;
import occm.openstack.network.PortEditor;
import occm.openstack.session.CloudConnection;
import occm.sim.Simulator;

/** The commands' logic for one cluster, each time on a new session as in a new process. */
public record Operator(Cluster cluster, Simulator cloud, ManualTime time) {
  public DryRun plan(String service) {
    var connection = connect();
    var clients = clients(connection);
    var requests =
        new ServiceRequests(
            cluster.name, connection.config(), view(), connection.session()::region);
    var stored = cluster.kube.get(service);
    return DryRun.of(
        stored, requests.of(stored, cluster.mode), new PlanLoader(clients, Snapshot.take(clients)));
  }

  public List<Problem> diagnose(String service) {
    return Diagnosis.of(plan(service).plan());
  }

  public List<Adoption> adoptions(String service) {
    var clients = clients(connect());
    return Adoption.find(plan(service).plan(), new PlanLoader(clients, new FreshReads(clients)));
  }

  /** What {@code adopt --apply} does in the cloud. */
  public void mark(String loadBalancerId, String service) {
    try {
      new AdoptionMarker(clients(connect()))
          .mark(loadBalancerId, ServiceRequests.ownerOf(cluster.kube.get(service)));
    } catch (InterruptedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  public OrphanSweep orphans(Scope scope) {
    var connection = connect();
    var clients = clients(connection);
    return new OrphanSweep(
        new OrphanSearch(
            cluster.name, connection.config(), connection.session().region(), clients, scope),
        clients,
        time);
  }

  /** A copy of the API server's objects, which disturbs no running controller. */
  public ClusterView view() {
    var listener = cluster.kube.onChange;
    var copy = new Cache(cluster.kube);
    cluster.kube.onChange = listener;
    return copy;
  }

  private Cloud clients(CloudConnection connection) {
    return Cloud.of(
        connection.session(), new PortEditor(connection.session(), time, Runnable::run), time);
  }

  private CloudConnection connect() {
    return Controller.connect(
        cloud.cloudConf() + "\n" + cluster.config,
        time,
        new SimpleMeterRegistry(),
        () -> {},
        new InProcessTransport(cloud, time));
  }
}
