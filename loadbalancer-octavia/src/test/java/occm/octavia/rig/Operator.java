package occm.octavia.rig;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import occm.core.model.ClusterView;
import occm.core.problem.Problem;
import occm.core.rig.Cache;
import occm.core.time.ManualTime;
import occm.octavia.assess.Assessor;
import occm.octavia.explain.Diagnosis;
import occm.octavia.observed.Cloud;
import occm.octavia.observed.Snapshot;
import occm.octavia.orphans.OrphanSearch;
import occm.octavia.orphans.OrphanSweep;
import occm.octavia.orphans.Scope;
import occm.octavia.reconcile.DryRun;
import occm.openstack.network.PortEditor;
import occm.openstack.session.CloudConnection;
import occm.sim.Simulator;

/** The commands' logic for one cluster, each time on a new session as in a new process. */
public record Operator(Cluster cluster, Simulator cloud, ManualTime time) {
  public DryRun plan(String service) {
    var connection = connect();
    var clients = clients(connection);
    var assessor = new Assessor(cluster.name, connection.config(), view(), clients, time);
    return DryRun.of(cluster.kube.get(service), assessor, Snapshot.take(clients), cluster.mode);
  }

  public List<Problem> diagnose(String service) {
    return Diagnosis.of(plan(service).assessment(), clients(connect()));
  }

  public OrphanSweep orphans(Scope scope) {
    var connection = connect();
    var clients = clients(connection);
    return new OrphanSweep(
        new OrphanSearch(cluster.name, connection.config(), clients, scope, time), clients, time);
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
