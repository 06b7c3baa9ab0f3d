package occm.core.route;

import static occm.core.rig.NodeDraft.aNode;
import static occm.core.route.MemoryRouter.route;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.rig.ApiServer;
import occm.core.rig.NodeDraft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RouteControllerTest {
  private final RoutedCluster world = new RoutedCluster();
  private final MemoryRouter router = world.router;
  private final ApiServer cluster = world.cluster;

  @Test
  void nodesThatJoinTogetherShareWritesAndThenCostNone() {
    IntStream.rangeClosed(1, 50).forEach(world::join);
    world.runSeconds(601);
    assertThat(router.routes()).hasSize(50);
    assertThat(router.pairs()).hasSize(50);
    assertThat(world.reasonOf("n50")).isEqualTo("RouteCreated");
    assertThat(router.writes).isEqualTo(2);
    assertThat(router.portReads).isEqualTo(6);
    assertThat(cluster.eventLines()).isEmpty();
  }

  @Test
  void aDualStackNodeGetsARouteAndAPairPerFamily() {
    world.join(1);
    cluster.editNode("n1", node -> node.podCidrs("10.244.1.0/24", "fd44:0:0:1::/64"));
    world.runSeconds(2);
    assertThat(router.routes())
        .containsExactly("10.244.1.0/24>10.0.0.1", "fd44:0:0:1::/64>fd00::1");
    assertThat(router.pairsAt("10.0.0.1")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "10.244.9.0/24, false",
    "10.244.0.0/16, false",
    "10.244.0.0/15, true",
    "10.0.0.0/8, true",
    "0.0.0.0/0, true",
    "172.16.0.0/24, true"
  })
  void onlyAnOwnerlessRouteWhollyInsideTheClusterRangeIsRemoved(String destination, boolean stays) {
    router.table.add(route(destination + ">10.0.0.200"));
    world.runSeconds(1);
    assertThat(router.table).hasSize(stays ? 1 : 0);
  }

  @Test
  void aDeletedNodeTakesItsRouteAndPairButNoOtherPair() {
    world.join(1);
    router.pairsAt("10.0.0.1").add(Cidr.parse("10.244.0.0/16").orElseThrow());
    world.runSeconds(2);
    cluster.deleteNode("n1");
    world.runSeconds(2);
    assertThat(router.routes()).isEmpty();
    assertThat(router.pairs()).containsExactly("10.244.0.0/16@port-10.0.0.1");
  }

  @Test
  void theNextHopIsAnAddressOnTheRoutersSubnets() {
    world.join(1);
    cluster.editNode("n1", node -> node.addresses("I=192.168.0.1 I=10.0.0.1"));
    world.runSeconds(2);
    assertThat(router.routes()).containsExactly("10.244.1.0/24>10.0.0.1");
  }

  @Test
  void aRouteThroughAnyAddressOfTheNodeInAnySpellingIsAdopted() {
    router.plug("n1", false, "fd00::1");
    router.table.add(route("fd44:0:0:1::/64>fd00::1"));
    cluster.put(aNode("n1").addresses("I=fd00::7 E=FD00:0::01").podCidrs("fd44:0:0:1::/64"));
    world.runSeconds(2);
    assertThat(router.writes).isZero();
    assertThat(world.reasonOf("n1")).isEqualTo("RouteCreated");
  }

  @Test
  void aReusedRangeIsNotRoutedUntilItsOldRouteHasGone() {
    router.table.add(route("10.244.1.0/24>10.0.0.200"));
    router.refusing.add("remove");
    world.join(1);
    world.runSeconds(2);
    assertThat(world.reasonOf("n1")).isEqualTo("NoRouteCreated");

    router.refusing.clear();
    world.runSeconds(10);
    assertThat(router.routes()).containsExactly("10.244.1.0/24>10.0.0.1");
    assertThat(router.hadTwoNextHops).isFalse();
  }

  static Stream<UnaryOperator<NodeDraft>> unroutable() {
    return Stream.of(
        node -> node.podCidrs("0.0.0.0/0"),
        node -> node.podCidrs("10.244.1.0/24"),
        node -> node.addresses("E=10.0.0.2"),
        node -> node.addresses("I=192.168.0.2"),
        node -> node.providerId("cloud:///deleted-server"));
  }

  @ParameterizedTest
  @MethodSource("unroutable")
  void aNodeThatCannotBeRoutedSaysSoAndHoldsUpNoOther(UnaryOperator<NodeDraft> fault) {
    world.join(1);
    world.join(2);
    cluster.editNode("n2", fault);
    world.runSeconds(60);
    assertThat(router.routes()).containsExactly("10.244.1.0/24>10.0.0.1");
    assertThat(router.pairsAt("10.0.0.2")).isEmpty();
    assertThat(world.reasonOf("n2")).isEqualTo("NoRouteCreated");
    assertThat(cluster.eventLines()).containsExactly("Warning FailedToCreateRoute n2");
  }

  @Test
  void anotherProvidersNodeKeepsItsRouteAndGetsNothing() {
    world.join(1);
    world.join(2);
    Stream.of("n1", "n2")
        .forEach(name -> cluster.editNode(name, node -> node.providerId("other:///" + name)));
    router.table.add(route("10.244.1.0/24>10.0.0.1"));
    world.runSeconds(60);
    assertThat(router.writes).isZero();
    assertThat(world.reasonOf("n1") + world.reasonOf("n2")).isEmpty();
  }

  @Test
  void failuresBackOffButANewNodeIsTriedAtOnce() {
    router.refusing.add("add");
    world.join(1);
    world.runSeconds(600);
    assertThat(router.writes).isBetween(5, 10);

    router.refusing.clear();
    world.join(2);
    world.runSeconds(1);
    assertThat(router.routes()).hasSize(2);
  }

  @Test
  void theWrongProjectStopsAllWrites() {
    world.project =
        () -> {
          throw new ProblemException(Reason.WRONG_PROJECT, "Not ours.", "");
        };
    router.table.add(route("10.244.9.0/24>10.0.0.200"));
    world.join(1);
    world.runSeconds(60);
    assertThat(router.writes).isZero();
  }
}
