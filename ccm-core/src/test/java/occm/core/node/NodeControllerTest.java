package occm.core.node;

import static occm.core.rig.NodeDraft.aNewNode;
import static occm.core.rig.NodeDraft.aNode;
import static occm.core.rig.NodeDraft.addressList;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import occm.core.model.Node;
import occm.core.problem.ProblemException;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.runtime.SteppedScheduler;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NodeControllerTest {
  private final ManualTime time = new ManualTime();
  private final SteppedScheduler scheduler = new SteppedScheduler(time);
  private final ApiServer cluster = new ApiServer(1);
  private final MemoryInstances cloud = new MemoryInstances();
  private final MeterRegistry meters = new SimpleMeterRegistry();

  @BeforeEach
  void start() {
    cloud.addresses.put("n", "I=10.0.0.5");
    new NodeController(
            new NodeController.Settings(1, Duration.ofMinutes(5), false),
            new Cache(cluster),
            cloud,
            cluster,
            cluster,
            meters,
            time)
        .start(scheduler);
  }

  private boolean isInitialised() {
    return !cluster.node("n").hasTaint(Node.UNINITIALIZED_TAINT);
  }

  @Test
  void nodesThatArriveTogetherShareOneLookup() {
    for (int i = 0; i < 200; i++) {
      cloud.addresses.put("n" + i, "I=10.0.0." + i);
      cluster.put(aNewNode("n" + i));
    }
    scheduler.runSeconds(60);

    assertThat(cluster.nodes())
        .allMatch(node -> node.taints().isEmpty() && node.addresses().size() == 1);
    assertThat(cloud.lookups).isOne();
    assertThat(cluster.nodeWrites).hasSize(400);
    assertThat(cluster.eventLines()).hasSize(200).contains("Normal Synced n7");
    assertThat(meters.timer("node_controller_initial_node_sync_delay").count()).isEqualTo(200);
  }

  @Test
  void aNodeWithoutAServerIsWarnedOnceAndRetriedEverMoreSlowly() {
    cloud.addresses.clear();
    cluster.put(aNewNode("n"));
    for (int second = 0; second < 600; second += 10) {
      var heartbeat = String.valueOf(second);
      cluster.editNode("n", node -> node.label("heartbeat", heartbeat));
      scheduler.runSeconds(10);
    }
    assertThat(cluster.eventLines()).containsExactly("Warning ServerNotFound n");
    assertThat(cloud.lookups).isBetween(10, 16);

    cloud.addresses.put("n", "I=10.0.0.5");
    scheduler.runSeconds(61);
    assertThat(isInitialised()).isTrue();
  }

  @Test
  void aCorrectedNodeIpIsTriedAtOnce() {
    cluster.put(aNewNode("n").nodeIp("10.0.0.6"));
    scheduler.runSeconds(200);
    assertThat(cluster.nodeWrites).isEmpty();
    assertThat(cluster.eventLines()).containsExactly("Warning InvalidNodeIP n");

    cluster.editNode("n", node -> node.nodeIp("10.0.0.5"));
    scheduler.runSeconds(1);
    assertThat(isInitialised()).isTrue();
  }

  @Test
  void theTaintStaysUntilTheAddressesAreWritten() {
    cluster.nodeAdmission =
        step -> {
          if (step instanceof NodeStep.SetAddresses) {
            throw new ProblemException(MemoryInstances.OUTAGE);
          }
          return true;
        };
    cluster.put(aNewNode("n"));
    scheduler.runSeconds(5);
    assertThat(isInitialised()).isFalse();

    cluster.nodeAdmission = _ -> true;
    scheduler.runSeconds(10);
    assertThat(isInitialised()).isTrue();
  }

  @Test
  void aConflictIsRetriedWithoutAskingTheCloudAgain() {
    var conflicts = new AtomicInteger(3);
    cluster.nodeAdmission = _ -> conflicts.getAndDecrement() <= 0;
    cluster.put(aNewNode("n"));
    scheduler.runSeconds(2);
    assertThat(isInitialised()).isTrue();
    assertThat(cloud.lookups).isOne();
  }

  @Test
  void factsFoundForANodeAreNotGivenToItsSuccessor() {
    cluster.nodeAdmission = _ -> false;
    cluster.put(aNewNode("n"));
    scheduler.runSeconds(1);

    cloud.addresses.put("n", "I=10.0.0.99");
    cluster.nodeAdmission = _ -> true;
    cluster.put(aNewNode("n").uid("second"));
    scheduler.runSeconds(2);
    assertThat(cluster.node("n").addresses()).isEqualTo(addressList("I=10.0.0.99"));
  }

  @Test
  void addressesFollowTheCloudAndSurviveAnOutage() {
    cluster.put(aNode("n").addresses("I=10.0.0.5"));
    scheduler.runSeconds(1);
    cloud.addresses.put("n", "I=10.0.0.5 E=203.0.113.7");
    cloud.down = true;
    scheduler.runSeconds(300);
    assertThat(cluster.nodeWrites).isEmpty();

    cloud.down = false;
    scheduler.runSeconds(900);
    assertThat(cluster.nodeWrites)
        .containsExactly(new NodeStep.SetAddresses(addressList("I=10.0.0.5 E=203.0.113.7")));
  }

  @Test
  void anInitialisedNodeGetsItsStableLabelsFromTheBetaOnes() {
    cluster.put(aNode("n").labels(Map.of("beta.kubernetes.io/instance-type", "big")));
    scheduler.runSeconds(1);
    assertThat(cluster.node("n").labels()).containsEntry("node.kubernetes.io/instance-type", "big");
  }

  @Test
  void anotherProvidersNodeIsLeftAlone() {
    cluster.put(aNewNode("n").providerId("other://n"));
    cluster.put(
        aNode("m")
            .providerId("other://m")
            .labels(Map.of("beta.kubernetes.io/instance-type", "big")));
    scheduler.runSeconds(600);
    assertThat(cluster.nodeWrites).isEmpty();
    assertThat(cluster.eventLines()).isEmpty();
    assertThat(cloud.lookups).isZero();
  }
}
