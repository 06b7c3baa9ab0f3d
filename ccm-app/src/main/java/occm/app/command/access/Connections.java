package occm.app.command.access;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.wiring.CloudAccess;
import occm.app.wiring.Controller;
import occm.app.wiring.KubeAccess;
import occm.core.kube.CachedCluster;
import occm.core.kube.KubeConnection;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.node.Lookup;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.config.CloudConfig;
import occm.openstack.regions.NodeRegionPlanner;
import occm.openstack.regions.NodeRegions;
import occm.openstack.regions.ServerSearch;
import occm.openstack.session.CloudConnection;
import org.jspecify.annotations.Nullable;

/**
 * Connects to OpenStack and to the API server when each is first needed. Only {@code orphans
 * --delete} and {@code adopt --apply} may write to the cloud.
 */
public final class Connections {
  private final FlagValues flags;
  private final Map<String, String> environment;
  private final Timekeeper time;
  private final MeterRegistry noMeters = new CompositeMeterRegistry();
  private @Nullable CloudConnection cloud;
  private @Nullable List<RegionConnection> regions;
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
              flags.get(CommandFlags.DELETE) || flags.get(CommandFlags.APPLY)
                  ? () -> {}
                  : Connections::refuseWrite,
              noMeters);
    }
    return cloud;
  }

  public CloudConfig config() {
    return cloud().config();
  }

  /** That of [Global] comes first. */
  public List<RegionConnection> regions() {
    if (regions == null) {
      regions =
          cloud().regions().stream().map(region -> new RegionConnection(this, region)).toList();
    }
    return regions;
  }

  public RegionConnection region(String name) {
    return regions().get(nodeRegions().names().indexOf(name));
  }

  public NodeRegions nodeRegions() {
    return NodeRegions.of(cloud().regions());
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

  /** With a lone region, also logs in, and throws if the credentials are for another project. */
  public ClusterView listClusterForAllRegions() {
    return nodeRegions().several() ? listCluster() : regions().getFirst().listOwnCluster();
  }

  /** Asks every region for the Nodes that name no configured one. */
  public Map<Node, NodeRegionPlanner.Decision> findRegions(ClusterView cluster) {
    var nodes =
        cluster.nodes().stream()
            .filter(node -> nodeRegions().several() && nodeRegions().of(node).isEmpty())
            .toList();
    var answers = new HashMap<Node, Map<String, Lookup<String>>>();
    for (var region : regions()) {
      new ServerSearch(region.name(), region.instances(), region.projectCheck(cluster))
          .serverIds(nodes)
          .forEach(
              (node, answer) ->
                  answers.computeIfAbsent(node, _ -> new HashMap<>()).put(region.name(), answer));
    }
    var planner = new NodeRegionPlanner(nodeRegions());
    var decisions = new LinkedHashMap<Node, NodeRegionPlanner.Decision>();
    nodes.forEach(
        node -> decisions.put(node, planner.plan(node, answers.getOrDefault(node, Map.of()))));
    return decisions;
  }

  /** Whether the flags and cloud.conf give this controller work. */
  public boolean runs(Controller controller) {
    return Controller.enabledBy(flags).contains(controller)
        && switch (controller) {
          case SERVICE ->
              config().section(LoadBalancerSections.SECTION).get(LoadBalancerKeys.ENABLED);
          case ROUTE -> regions().stream().anyMatch(region -> !region.routerId().isEmpty());
          case CLOUD_NODE, CLOUD_NODE_LIFECYCLE -> true;
        };
  }

  private static void refuseWrite() {
    throw new ProblemException(
        Reason.READ_ONLY, "This command only reads, so it refused to write.", "");
  }
}
