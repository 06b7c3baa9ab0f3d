package occm.app.command.access;

import occm.app.flags.Flags;
import occm.app.wiring.Controller;
import occm.app.wiring.NodeWiring;
import occm.core.model.ClusterView;
import occm.core.route.Routes;
import occm.core.safety.ProjectCheck;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.FreshReads;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.region.RegionReader;
import occm.octavia.service.ServiceRequests;
import occm.openstack.config.CloudConfig;
import occm.openstack.instances.NovaInstances;
import occm.openstack.network.PortEditor;
import occm.openstack.regions.RegionCluster;
import occm.openstack.routes.NeutronRoutes;
import occm.openstack.routes.RouteKeys;
import occm.openstack.session.CloudRegion;
import occm.openstack.session.Session;

/** A command's clients for one region. Making them sends nothing. */
public final class RegionConnection {
  private final Connections shared;
  private final CloudRegion region;
  private final Cloud clients;
  private final NovaInstances instances;

  RegionConnection(Connections shared, CloudRegion region) {
    this.shared = shared;
    this.region = region;
    var time = shared.time();
    this.clients =
        Cloud.of(session(), new PortEditor(session(), time, Thread::startVirtualThread), time);
    this.instances =
        NodeWiring.instances(region, clients.networks(), shared.cloud().metadata(), time);
  }

  public String name() {
    return region.name();
  }

  /** The name for a report, which is empty if there is no other region. */
  public String label() {
    return shared.nodeRegions().several() ? name() : "";
  }

  public Session session() {
    return region.session();
  }

  /** cloud.conf as this region reads it. */
  public CloudConfig config() {
    return region.config();
  }

  public Cloud clients() {
    return clients;
  }

  public NovaInstances instances() {
    return instances;
  }

  public RegionCluster part(ClusterView cluster) {
    return new RegionCluster(cluster, shared.nodeRegions(), session());
  }

  public ProjectCheck projectCheck(ClusterView cluster) {
    return part(cluster).projectCheck(instances::hasFoundServer);
  }

  /**
   * Logs in and lists the whole cluster. Throws if the credentials are for another project, where
   * every resource would look deleted.
   */
  public ClusterView listOwnCluster() {
    session().connect();
    return requireOwn(shared.listCluster());
  }

  public ServiceRequests requests(ClusterView cluster) {
    return new ServiceRequests(
        shared.flags().get(Flags.CLUSTER_NAME),
        config(),
        RegionReader.viewOf(part(cluster)),
        this::name);
  }

  /** Plans from fresh reads, for when there are too few Services to list the whole project. */
  public PlanLoader planLoader() {
    return new PlanLoader(clients, new FreshReads(clients));
  }

  public String routerId() {
    return config().section(RouteKeys.SECTION).get(RouteKeys.ROUTER_ID);
  }

  public Routes router() {
    return new NeutronRoutes(
        routerId(), session(), clients.subnets(), clients.portEditor(), shared.time());
  }

  /** Whether the flags and cloud.conf give this controller work in this region. */
  public boolean runs(Controller controller) {
    return shared.runs(controller) && (controller != Controller.ROUTE || !routerId().isEmpty());
  }

  /** Logs in, and throws if the credentials are for another project. Returns the cluster. */
  public ClusterView requireOwn(ClusterView cluster) {
    session().connect();
    projectCheck(cluster).requireOwnProject();
    return cluster;
  }
}
