package occm.openstack.instances;

import static occm.core.rig.NodeDraft.aNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.node.Lookup;
import occm.openstack.SimulatedCloud;
import occm.openstack.compute.Server;
import occm.openstack.compute.Servers;
import occm.sim.Fault;
import occm.sim.Simulator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ServerFinderTest {
  private static final String NO_SERVER = "00000000-0000-4000-8000-000000000000";

  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Simulator sim = cloud.sim;
  private Optional<String> localId = Optional.empty();
  private final ServerFinder finder =
      new ServerFinder(
          new Servers(cloud.session),
          cloud.session.region(),
          new LocalServer("here.novalocal", () -> localId));

  /**
   * The server's ID or the problem's reason, which a lone lookup and a shared one must agree on.
   */
  private String verdict(Node node) {
    var alone = summary(finder.find(List.of(node)).get(node));
    var shared = summary(finder.find(List.of(named("x"), named("y"), node)).get(node));
    assertThat(shared).isEqualTo(alone);
    return alone;
  }

  private static String summary(Lookup<Server> lookup) {
    return switch (lookup) {
      case Lookup.Found<Server>(var server) -> server.id();
      case Lookup.Gone<Server> _ -> "gone";
      case Lookup.Unmatched<Server>(var problem) -> problem.reason().toString();
      case Lookup.Unknown<Server> _ -> "unknown";
    };
  }

  @Test
  void aListKeepsOnlyTheServersThatItsNodesMayAskFor() {
    Stream.of("other-1", "A", "other-2", "b", "other-3").forEach(sim.servers()::add);
    sim.settings().pageSize(2);
    assertThat(finder.listing(List.of(named("a"), named("b.example.org"))).orElseThrow())
        .extracting(Server::name)
        .containsExactlyInAnyOrder("A", "b");
  }

  @Test
  void aNameIsTextAndNotAPattern() {
    Stream.of("aXb", "a.b2", "za.b").forEach(sim.servers()::add);
    assertThat(verdict(named("a.b"))).isEqualTo("ServerNotFound");
    var server = sim.servers().add("a.b");
    assertThat(verdict(named("a.b"))).isEqualTo(server.id());
  }

  @Test
  void anExactNameBeatsOneInAnotherCase() {
    var upper = sim.servers().add("Worker");
    assertThat(verdict(named("worker"))).isEqualTo(upper.id());
    var exact = sim.servers().add("worker");
    assertThat(verdict(named("worker"))).isEqualTo(exact.id());
  }

  @Test
  void namesakesAreAmbiguousUnlessTheSystemUuidDecides() {
    var first = sim.servers().add("twin");
    sim.servers().add("twin");
    assertThat(verdict(withSystemUuid("twin", NO_SERVER))).isEqualTo("ServerAmbiguous");
    assertThat(verdict(withSystemUuid("twin", first.id()))).isEqualTo(first.id());
  }

  @Test
  void theSystemUuidFindsARenamedServer() {
    var server = sim.servers().add("renamed");
    assertThat(verdict(withSystemUuid("w1", server.id().toUpperCase(Locale.ROOT))))
        .isEqualTo(server.id());
    assertThat(verdict(withSystemUuid("w1", NO_SERVER))).isEqualTo("ServerNotFound");
  }

  @Test
  void theNameWithoutItsDomainCountsOnlyIfAnAddressAgrees() {
    var server = sim.servers().add("w1");
    assertThat(verdict(withAddress("w1.novalocal", server.address()))).isEqualTo(server.id());
    assertThat(verdict(withAddress("w1.novalocal", "10.99.0.1"))).isEqualTo("ServerNotFound");
    assertThat(verdict(named("w1.novalocal"))).isEqualTo("ServerNotFound");
  }

  @Test
  void metadataCountsOnlyForOurOwnHostAndIfAnAddressAgrees() {
    var server = sim.servers().add("other-name");
    localId = Optional.of(server.id());
    assertThat(verdict(withAddress("here", server.address()))).isEqualTo(server.id());
    assertThat(verdict(withAddress("here", "10.99.0.1"))).isEqualTo("ServerNotFound");
    assertThat(verdict(withAddress("elsewhere", server.address()))).isEqualTo("ServerNotFound");
  }

  @Test
  void aProviderIdNeverFallsBackToTheName() {
    var server = sim.servers().add("node");
    assertThat(verdict(withProviderId("openstack://" + cloud.session.region() + "/" + server.id())))
        .isEqualTo(server.id());
    assertThat(verdict(withProviderId("openstack://elsewhere/" + server.id())))
        .isEqualTo("ProviderIDInOtherRegion");
    assertThat(verdict(withProviderId(server.id()))).isEqualTo("InvalidProviderID");
    assertThat(verdict(withProviderId("openstack:///" + NO_SERVER))).isEqualTo("gone");
  }

  static Stream<Fault> faults() {
    return Stream.of(
        new Fault.GatewayPage(404),
        new Fault.Status(503),
        new Fault.Status(403),
        new Fault.Status(500),
        new Fault.CutOff());
  }

  @ParameterizedTest
  @MethodSource("faults")
  void onlyNovasOwnAnswerToAReadOfTheServerMeansGone(Fault fault) {
    sim.faults().always(call -> call.is("GET", "servers/" + NO_SERVER), fault);
    assertThat(verdict(withProviderId("openstack:///" + NO_SERVER))).isEqualTo("unknown");
  }

  @Test
  void serversAreReadOneByOneIfTheListFails() {
    var nodes =
        Stream.of("a", "b", "c")
            .map(name -> withProviderId(sim.servers().add(name).providerId()))
            .toList();
    sim.faults().always(call -> call.is("GET", "servers/detail"), new Fault.Status(500));
    assertThat(finder.find(nodes).values()).hasSize(3).allMatch(Lookup.Found.class::isInstance);
  }

  @Test
  void anOutageIsNotAskedAboutEachNode() {
    sim.faults().always(call -> call.path().startsWith("servers"), new Fault.GatewayPage(404));
    var nodes =
        IntStream.range(0, 50).mapToObj(i -> withProviderId("openstack:///id-" + i)).toList();
    assertThat(finder.find(nodes).values()).hasSize(50).allMatch(Lookup.Unknown.class::isInstance);
    assertThat(sim.calls().count(call -> call.path().startsWith("servers"))).isEqualTo(2);
  }

  @Test
  void aFewNodesInAProjectKnownToBeLargeAreReadDirectly() {
    var nodes =
        IntStream.range(0, 200)
            .mapToObj(i -> withProviderId(sim.servers().add("s" + i).providerId()))
            .toList()
            .subList(0, 3);
    finder.find(nodes);
    sim.calls().clear();
    finder.find(nodes);
    assertThat(sim.calls().all()).hasSize(3).noneMatch(call -> call.is("GET", "servers/detail"));
  }

  private static Node named(String name) {
    return aNode(name).providerId("").build();
  }

  private static Node withProviderId(String providerId) {
    return aNode("node").providerId(providerId).build();
  }

  private static Node withSystemUuid(String name, String uuid) {
    return aNode(name).providerId("").systemUuid(uuid).build();
  }

  private static Node withAddress(String name, String address) {
    return aNode(name).providerId("").internalIps(List.of(address)).build();
  }
}
