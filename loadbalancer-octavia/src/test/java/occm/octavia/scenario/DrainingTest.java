package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occm.core.model.EndpointSlice;
import occm.core.node.NodePlanner;
import occm.core.rig.NodeDraft;
import occm.core.rig.Pods;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DrainingTest extends LoadBalancerScenario {
  private static final int CONNECTION_SECONDS = 8;
  private static final int GRACE_SECONDS = 15;

  private record Connection(String target, Duration until) {}

  private final Set<String> alive = new HashSet<>();
  private final List<Connection> open = new ArrayList<>();
  private int made;
  private int lost;

  /**
   * Each second, a connection goes to every target. It is lost if its target dies, or leaves the
   * pool, before it ends.
   */
  private void runTraffic(int seconds) {
    for (int second = 0; second < seconds; second++) {
      var targets = cloud.targets(address("web"), 80);
      lost += targets.isEmpty() ? 1 : 0;
      targets.forEach(
          target ->
              open.add(new Connection(target, time.elapsed().plusSeconds(CONNECTION_SECONDS))));
      made += targets.size();
      var inPool = rows(members(), "address");
      int before = open.size();
      open.removeIf(
          connection ->
              !alive.contains(connection.target()) || !inPool.contains(connection.target()));
      lost += before - open.size();
      cluster.runSeconds(1);
      open.removeIf(connection -> connection.until().compareTo(time.elapsed()) <= 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"true, false", "true, true", "false, false"})
  void tenRollingReplacementsOfAllPodsLoseNoConnectionOnlyWithDraining(
      boolean drain, boolean serial) {
    cluster.configure(
        "pod-members=true",
        "drain-members=" + drain,
        "provider-requires-serial-api-calls=" + serial);
    kube.create(aService("web").with("members", "pods"));
    var pods = new ArrayList<EndpointSlice.Endpoint>();
    for (int n = 0; n < 3 * 11; n++) {
      pods.add(Pods.ready("web-" + n, "10.244.0." + n, "a"));
      alive.add(pods.getLast().address());
      if (n < 3) {
        kube.setPods("web", pods);
        settle();
        continue;
      }
      pods.set(0, Pods.terminating(pods.getFirst()));
      kube.setPods("web", pods);
      runTraffic(GRACE_SECONDS);
      alive.remove(pods.removeFirst().address());
      kube.setPods("web", pods);
    }
    runTraffic(GRACE_SECONDS);

    assertThat(made).isGreaterThan(1000);
    assertThat(lost == 0).as("%d connections were lost", lost).isEqualTo(drain);
    assertThat(rows(members(), "name", "weight")).hasSize(3).allMatch(row -> row.endsWith(" 1"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tenRollingReplacementsOfAllNodesLoseNoConnectionOnlyWithDraining(boolean drain) {
    cluster.configure("drain-members=" + drain, "manage-security-groups=true");
    create(aService("web"));
    var nodes = new ArrayDeque<>(List.of(a, b));
    nodes.forEach(node -> alive.add(node.address()));
    for (int n = 0; n < 2 * 10; n++) {
      nodes.add(cluster.addNode("new-" + n));
      alive.add(nodes.getLast().address());
      var old = nodes.remove();
      boolean byAutoscaler = n % 2 == 0;
      kube.editNode(
          old.name(),
          node ->
              byAutoscaler ? node.taint("ToBeDeletedByClusterAutoscaler") : node.cordoned(true));
      runTraffic(GRACE_SECONDS);
      alive.remove(old.address());
      kube.deleteNode(old.name());
    }
    runTraffic(GRACE_SECONDS);

    assertThat(made).isGreaterThan(500);
    assertThat(lost == 0).as("%d connections were lost", lost).isEqualTo(drain);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOperatorsWeightComesBackAfterARestart(boolean keyTurnedOff) {
    cluster.configure("drain-members=true");
    create(aService("web"));
    byHand(
        "PUT",
        "pools/%s/members/%s"
            .formatted(text(only("pools"), "id"), text(members().getFirst(), "id")),
        "{'member':{'weight':7,'tags':['mine']}}");
    kube.editNode("a", node -> node.cordoned(true));
    settle();
    assertThat(rows(members(), "name", "weight")).containsExactly("a 0", "b 1");
    assertServes("web");
    assertConverged();

    cluster.configure("drain-members=" + !keyTurnedOff);
    kube.editNode("a", node -> node.cordoned(keyTurnedOff));
    settle();
    assertThat(rows(members(), "name", "weight")).containsExactly("a 7", "b 1");
    assertThat(strings(members().getFirst(), "tags")).containsExactly("mine");
  }

  @Test
  void aCordonThatMovesBetweenNodesWhoseNamesHashAlikeIsFollowedAtOnce() {
    cluster.configure("drain-members=true");
    IntStream.rangeClosed(1, 4).forEach(index -> cluster.addNode("node-" + index));
    List.of("node-1", "node-4").forEach(name -> kube.editNode(name, node -> node.cordoned(true)));
    create(aService("web"));

    IntStream.rangeClosed(1, 4)
        .forEach(
            index ->
                kube.editNode("node-" + index, node -> node.cordoned(index == 2 || index == 3)));
    cluster.runSeconds(10);

    assertThat(rows(members(), "name", "weight"))
        .contains("node-1 1", "node-4 1")
        .doesNotContain("node-2 1", "node-3 1");
  }

  @Test
  void byDefaultANodeWhoseServerIsStoppedGetsNoConnectionUnlessNoOtherIsLeft() {
    create(aService("web").local(true));
    UnaryOperator<NodeDraft> stop = node -> node.ready(false).taint(NodePlanner.SHUTDOWN_TAINT);

    kube.editNode("a", stop);
    cluster.runSeconds(3);
    assertThat(rows(members(), "name", "weight")).containsExactly("a 0", "b 1");

    kube.editNode("b", stop);
    cluster.runSeconds(3);
    assertThat(rows(members(), "name", "weight")).containsExactly("a 1", "b 1");
  }
}
