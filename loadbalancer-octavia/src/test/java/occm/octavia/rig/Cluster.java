package occm.octavia.rig;

import java.util.LinkedHashMap;
import java.util.Map;
import occm.core.rig.ApiServer;
import occm.core.rig.NodeDraft;
import occm.core.safety.Mode;
import occm.core.time.ManualTime;
import occm.sim.Server;
import occm.sim.Simulator;

/** A Kubernetes cluster with its controller. Several can share one cloud. */
public final class Cluster {
  public final ApiServer kube;

  /** These two take effect at the next start. */
  public String name = "kubernetes";

  public String config = "";
  public Mode mode = Mode.REPAIR;

  /**
   * Whether the operator opens the node ports where no group is managed, and routes pod members.
   */
  public boolean preparesNetwork = true;

  private final Map<Server, String> unrouted = new LinkedHashMap<>();

  private final Simulator cloud;
  private final ManualTime time;
  private Controller controller;
  private int nodesAdded;

  public Cluster(Simulator cloud, ManualTime time, long seed) {
    this(cloud, time, new ApiServer(seed));
  }

  public Cluster(Simulator cloud, ManualTime time, ApiServer kube) {
    this.cloud = cloud;
    this.time = time;
    this.kube = kube;
  }

  /** The initialised, Ready Node that runs on a server. */
  public static NodeDraft nodeOf(Server server) {
    return NodeDraft.aNode(server.name())
        .providerId(server.providerId())
        .internalIps(server.addresses());
  }

  public Server addNode(String nodeName, String... networkIds) {
    var server = cloud.servers().add(nodeName, networkIds);
    var pods = "10.244." + nodesAdded++ + ".0/24";
    unrouted.put(server, pods);
    routePods();
    kube.put(nodeOf(server).podCidrs(pods));
    return server;
  }

  /** Sets the keys of [LoadBalancer], and stops the controller so that it reads them. */
  public void configure(String... lines) {
    config = "[LoadBalancer]\n" + String.join("\n", lines) + "\n";
    stop();
  }

  /** Drops the controller and all that it remembers. The next run starts a new one. */
  public void stop() {
    controller = null;
    kube.onChange = () -> {};
  }

  public Controller controller() {
    if (controller == null) {
      if (preparesNetwork) {
        cloud.nodeNetwork().admitNodePorts(!config.contains("manage-security-groups=true"));
      }
      routePods();
      controller = new Controller(this, cloud, time);
    }
    return controller;
  }

  public void runSeconds(int seconds) {
    controller().scheduler.runSeconds(seconds);
  }

  private void routePods() {
    if (preparesNetwork && config.contains("pod-members=true")) {
      unrouted.forEach((server, pods) -> cloud.nodeNetwork().route(pods, server));
      unrouted.clear();
    }
  }
}
