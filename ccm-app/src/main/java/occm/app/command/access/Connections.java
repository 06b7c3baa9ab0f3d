package occm.app.command.access;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.Map;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.wiring.CloudAccess;
import occm.app.wiring.Controller;
import occm.app.wiring.KubeAccess;
import occm.app.wiring.NodeWiring;
import occm.core.kube.CachedCluster;
import occm.core.kube.KubeConnection;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.model.ClusterView;
import occm.core.node.Instances;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.FreshReads;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerKeys;
import occm.openstack.config.CloudConfig;
import occm.openstack.instances.ReadyServerCheck;
import occm.openstack.network.PortEditor;
import occm.openstack.routes.RouteKeys;
import occm.openstack.session.CloudConnection;
import org.jspecify.annotations.Nullable;

/**
 * Connects to OpenStack and to the API server when each is first needed. Only {@code orphans
 * --delete} may write.
 */
public final class Connections {
  private final FlagValues flags;
  private final Map<String, String> environment;
  private final Timekeeper time;
  private final MeterRegistry noMeters = new CompositeMeterRegistry();
  private @Nullable CloudConnection cloud;
  private @Nullable Cloud clients;
  private @Nullable KubeConnection kube;

  public Connections(FlagValues flags, Map<String, String> environment, Timekeeper time) {
    this.flags = flags;
    this.environment = environment;
    this.time = time;
  }

  public FlagValues flags() {
    return flags;
  }

  public Timekeeper time() {
    return time;
  }

  /** Reads the files, and sends nothing. */
  public CloudConnection cloud() {
    if (cloud == null) {
      cloud =
          CloudAccess.open(
              flags,
              flags.get(CommandFlags.DELETE) ? () -> {} : Connections::refuseWrite,
              noMeters);
    }
    return cloud;
  }

  public CloudConfig config() {
    return cloud().config();
  }

  public Cloud clients() {
    if (clients == null) {
      var session = cloud().session();
      clients = Cloud.of(session, new PortEditor(session, time, Thread::startVirtualThread), time);
    }
    return clients;
  }

  public KubeConnection kube() {
    if (kube == null) {
      if (flags.get(Flags.KUBECONFIG).isEmpty()
          && flags.get(Flags.MASTER).isEmpty()
          && KubeConfigs.inCluster(environment).isEmpty()) {
        throw new FlagException("No cluster is named.", "Pass --kubeconfig, or set KUBECONFIG.");
      }
      kube = new KubeAccess(flags, environment, time, noMeters).connection();
    }
    return kube;
  }

  /** Lists all Nodes and Services, and throws if a list is incomplete. */
  public ClusterView listCluster() {
    var cluster =
        new CachedCluster(
            kube().client(Connections::refuseWrite), ServiceRequests.kindsFor(config()), time);
    cluster.list();
    return cluster;
  }

  /**
   * Also logs in, and throws if the credentials are for another project, where every resource would
   * look deleted.
   */
  public ClusterView listOwnCluster() {
    var session = cloud().session();
    session.connect();
    var cluster = listCluster();
    new ReadyServerCheck(cluster, session).requireOwnProject();
    return cluster;
  }

  public Instances instances() {
    return NodeWiring.instances(
        config(), cloud().session(), clients().networks(), cloud().metadata(), time);
  }

  public ServiceRequests requests(ClusterView cluster) {
    return new ServiceRequests(
        flags.get(Flags.CLUSTER_NAME), config(), cluster, cloud().session()::region);
  }

  /** Plans from fresh reads, for when there are too few Services to list the whole project. */
  public PlanLoader planLoader() {
    return new PlanLoader(clients(), new FreshReads(clients()));
  }

  public String routerId() {
    return config().section(RouteKeys.SECTION).get(RouteKeys.ROUTER_ID);
  }

  /** Whether the flags and cloud.conf give this controller work. */
  public boolean runs(Controller controller) {
    return Controller.enabledBy(flags).contains(controller)
        && switch (controller) {
          case SERVICE -> config().section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.ENABLED);
          case ROUTE -> !routerId().isEmpty();
          case CLOUD_NODE, CLOUD_NODE_LIFECYCLE -> true;
        };
  }

  private static void refuseWrite() {
    throw new ProblemException("ReadOnly", "This command only reads, so it refused to write.", "");
  }
}
