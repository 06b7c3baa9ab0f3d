package occm.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.net.Cidr;
import occm.core.node.LifecycleController;
import occm.core.node.NodeController;
import occm.core.node.OutOfServicePolicy;
import occm.core.node.OutOfServiceTainter;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.rig.NodeDraft;
import occm.core.route.RouteController;
import occm.core.route.Routes;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.openstack.api.OpenStack;
import occm.openstack.instances.AddressRules;
import occm.openstack.instances.LocalServer;
import occm.openstack.instances.NovaInstances;
import occm.openstack.instances.ReadyServerCheck;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Subnets;
import occm.openstack.routes.NeutronRoutes;
import occm.sim.Server;
import occm.sim.Simulator;

/** The node, lifecycle and route controllers between a cluster in memory and a simulated cloud. */
public final class SimulatedCluster implements AutoCloseable {
  public final SimulatedCloud cloud = new SimulatedCloud();
  public final Simulator sim = cloud.sim;
  public final ApiServer kube = new ApiServer(1);

  // What an operator can configure. All but the mode take a restart.
  public OpenStack session = cloud.session;
  public Set<String> internalNetworks = Set.of();
  public boolean ipv6Disabled = true;
  public boolean deleteNodes = true;
  public boolean followLabels;
  public Mode mode = Mode.REPAIR;
  public String routerId = sim.topology().routerId();
  public String clusterCidr = "10.244.0.0/16";

  private SteppedScheduler scheduler;
  private ProjectCheck project;

  public SimulatedCluster() {
    restart();
  }

  public void restart() {
    var time = cloud.time;
    var cache = new Cache(kube);
    var meters = new SimpleMeterRegistry();
    var instances =
        new NovaInstances(
            new NovaInstances.Settings(
                new AddressRules(ipv6Disabled, Set.of(), internalNetworks, List.of()), false),
            session,
            new Networks(session, time),
            new LocalServer("", Optional::empty),
            time);
    scheduler = new SteppedScheduler(time);
    project = new ReadyServerCheck(cache, session);
    new NodeController(
            new NodeController.Settings(1, Duration.ofMinutes(1), followLabels),
            cache,
            instances,
            kube,
            kube,
            meters,
            time)
        .start(scheduler);
    new LifecycleController(
            new LifecycleController.Settings(Duration.ofSeconds(5), deleteNodes, () -> mode),
            cache,
            instances,
            project,
            kube,
            new OutOfServiceTainter(OutOfServicePolicy.NEVER, cache, kube, kube, () -> mode, time),
            kube,
            time)
        .start(scheduler);
    new RouteController(
            new RouteController.Settings(
                List.of(Cidr.parse(clusterCidr).orElseThrow()),
                Duration.ofSeconds(30),
                Duration.ofMinutes(2),
                () -> mode),
            cache,
            routes(),
            project,
            (node, state) -> kube.editNode(node.name(), draft -> draft.network(state.condition())),
            kube,
            meters,
            time)
        .start(scheduler);
  }

  public Routes routes() {
    return new NeutronRoutes(
        routerId,
        session,
        new Subnets(session, cloud.time),
        new PortEditor(session, cloud.time, Runnable::run),
        cloud.time);
  }

  public void requireOwnProject() {
    project.requireOwnProject();
  }

  /** Boots a server, and registers its Node as a kubelet does. */
  public Server join(String name, String... networkIds) {
    var server = sim.servers().add(name, networkIds);
    kube.put(NodeDraft.aNewNode(name));
    return server;
  }

  /** Runs for longer than any back-off, and returns the warnings raised, as "Reason name: text". */
  public List<String> settle() {
    kube.events.clear();
    scheduler.runSeconds(150);
    return kube.events.stream()
        .filter(event -> event.type().equals("Warning"))
        .map(event -> "%s %s: %s".formatted(event.reason(), event.service(), event.message()))
        .toList();
  }

  /** Settles, and expects one warning that starts with the first text and holds the others. */
  public void expectWarning(String start, String... parts) {
    assertThat(settle()).singleElement().asString().startsWith(start).contains(parts);
  }

  /** Restarts, since a controller holds back a warning that it raised a short while ago. */
  public void expectNoWarning() {
    settle();
    restart();
    assertThat(settle()).isEmpty();
  }

  @Override
  public void close() {
    cloud.close();
  }
}
