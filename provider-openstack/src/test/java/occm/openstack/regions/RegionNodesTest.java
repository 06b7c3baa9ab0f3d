package occm.openstack.regions;

import static occm.core.rig.NodeDraft.aNewNode;
import static occm.core.rig.NodeDraft.aNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.node.LifecycleController;
import occm.core.node.NodeController;
import occm.core.node.NodePlanner;
import occm.core.node.OutOfServicePolicy;
import occm.core.node.OutOfServiceTainter;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.route.Route;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.openstack.SimulatedCloud;
import occm.openstack.config.CloudConfig;
import occm.openstack.instances.LocalServer;
import occm.openstack.instances.NodeKeys;
import occm.openstack.instances.NovaInstances;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Subnets;
import occm.openstack.routes.NeutronRoutes;
import occm.sim.Fault;
import occm.sim.Server;
import occm.sim.Simulator;
import occm.sim.Topology;
import occm.sim.keystone.Accounts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The node controllers of two clouds, on a clock that the test moves. */
class RegionNodesTest {
  private final SimulatedCloud cloud = new SimulatedCloud();
  private final Simulator one = cloud.sim;
  private final Simulator two = new Simulator(cloud.time, 1).listen();
  private final ApiServer kube = new ApiServer(1);
  private String section = two.cloudConf().replace("[Global]", "[Region \"two\"]");
  private SteppedScheduler scheduler;

  @BeforeEach
  void aReadyNodeInTheFirstRegion() {
    kube.put(aNode("ready").providerId(one.servers().add("ready").providerId()));
    restart();
  }

  @AfterEach
  void stop() {
    cloud.close();
    two.close();
  }

  private void restart() {
    var time = cloud.time;
    var regions = cloud.open(one.cloudConf() + section).regions();
    var names = NodeRegions.of(regions);
    var cache = new Cache(kube);
    scheduler = new SteppedScheduler(time);
    var finder = new NodeRegionController(names, cache, kube, kube, time);
    var tainter =
        new OutOfServiceTainter(
            OutOfServicePolicy.NEVER, cache, kube, kube, () -> Mode.REPAIR, time);
    for (var region : regions) {
      var session = region.session();
      var part = new RegionCluster(cache, names, session);
      var settings =
          new NovaInstances.Settings(
              NodeKeys.addressRules(CloudConfig.parse("", List.of(NodeKeys.NETWORKING))),
              false,
              names.several());
      var instances =
          new NovaInstances(
              settings,
              session,
              new Networks(session, time),
              new LocalServer("", Optional::empty),
              time);
      var check = part.projectCheck(instances::hasFoundServer);
      if (names.several()) {
        finder.start(scheduler, new ServerSearch(region.name(), instances, check));
      }
      new NodeController(
              new NodeController.Settings(1, Duration.ofMinutes(5), false),
              part.own(),
              instances,
              kube,
              kube,
              region.meters(),
              time)
          .start(scheduler);
      new LifecycleController(
              new LifecycleController.Settings(Duration.ofSeconds(5), true, () -> Mode.REPAIR),
              part.own(),
              instances,
              check,
              kube,
              tainter,
              kube,
              time)
          .start(scheduler);
    }
  }

  /** Its provider ID names no region, so only its labels keep the first region from deleting it. */
  private Server unreadyNodeInTheSecondRegion() {
    var server = two.servers().add("n");
    kube.put(aNewNode("n").ready(false));
    scheduler.runSeconds(10);
    assertThat(kube.node("n").providerId()).isEqualTo(server.providerId());
    assertThat(kube.node("n").labels()).containsEntry(NodePlanner.REGION_LABEL, "two");
    return server;
  }

  @Test
  void aNodeGoesOnTheWordOfItsOwnRegionAlone() {
    var server = unreadyNodeInTheSecondRegion();
    kube.editNode("n", node -> node.label(NodePlanner.BETA_REGION_LABEL, Topology.REGION));
    scheduler.runSeconds(60);
    assertThat(kube.nodeNames()).contains("n");

    one.faults().always(_ -> true, new Fault.Outage());
    two.servers().delete(server.id());
    scheduler.runSeconds(60);
    assertThat(kube.nodeNames()).containsExactly("ready");
  }

  static Stream<Fault> outages() {
    return Stream.of(new Fault.Outage(), new Fault.GatewayPage(404), new Fault.Status(404));
  }

  @ParameterizedTest
  @MethodSource("outages")
  void aRegionWithoutAReadyNodeLosesNoneInAnOutage(Fault fault) {
    unreadyNodeInTheSecondRegion();
    two.faults().always(_ -> true, fault);
    scheduler.runSeconds(120);

    assertThat(kube.nodeNames()).contains("n");
  }

  @Test
  void anotherProjectsCredentialsDeleteNothingInTheirRegionAndStopNoOther() {
    unreadyNodeInTheSecondRegion();
    kube.put(aNode("gone").ready(false).providerId("openstack://RegionOne/deleted"));
    section += "username=admin\ntenant-name=empty\n";
    two.accounts()
        .grant(
            two.topology().adminUserId(),
            two.accounts().addProject("empty", Accounts.Domain.DEFAULT).id(),
            false);
    restart();
    scheduler.runSeconds(120);

    assertThat(kube.nodeNames()).containsExactly("n", "ready");
    assertThat(kube.eventLines()).contains("Warning WrongProject n");
  }

  @Test
  void aRegionThatIsTakenOutOfTheConfigurationLosesNoNode() {
    unreadyNodeInTheSecondRegion();
    section = "";
    restart();
    scheduler.runSeconds(120);

    assertThat(kube.nodeNames()).contains("n");
    assertThat(kube.eventLines()).contains("Warning UnknownRegion n");
  }

  @Test
  void aNameInTwoRegionsWaitsForALabel() {
    one.servers().add("twin");
    var server = two.servers().add("twin");
    kube.put(aNewNode("twin"));
    scheduler.runSeconds(30);
    assertThat(kube.eventLines()).containsExactly("Warning ServerAmbiguous twin");

    kube.editNode("twin", node -> node.label(NodePlanner.REGION_LABEL, "two"));
    scheduler.runSeconds(2);
    assertThat(kube.node("twin").providerId()).isEqualTo(server.providerId());
  }

  @Test
  void aRouteToAnotherRegionsPodsIsHiddenUnlessItWasMadeForANodeHere() {
    var regions = cloud.open(one.cloudConf() + section).regions();
    var session = regions.getFirst().session();
    var router =
        new NeutronRoutes(
            one.topology().routerId(),
            session,
            new Subnets(session, cloud.time),
            new PortEditor(session, cloud.time, Runnable::run),
            cloud.time);
    var routes =
        new RegionCluster(new Cache(kube), NodeRegions.of(regions), session).routes(router);
    var all =
        Stream.of("10.244.1.0/24", "10.244.2.0/24", "10.244.128.0/17", "10.244.200.0/24")
            .map(
                range ->
                    new Route(
                        Cidr.parse(range).orElseThrow(), Ip.parse("10.0.0.200").orElseThrow()))
            .toList();
    assertThat(router.add(all)).isEmpty();
    kube.editNode("ready", node -> node.podCidrs("10.244.1.0/24"));
    kube.put(aNode("far").providerId("openstack://two/id").podCidrs("10.244.200.0/24"));
    assertThat(routes.list()).hasSameElementsAs(all.subList(0, 2));

    kube.deleteNode("ready");
    kube.put(aNode("heir").providerId("openstack://two/other").podCidrs("10.244.1.0/24"));
    assertThat(routes.list()).hasSameElementsAs(all.subList(0, 2));
  }
}
