package occm.core.node;

import static occm.core.node.OutOfServicePolicy.TAINT;
import static occm.core.rig.NodeDraft.aNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import occm.core.model.Node;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutOfServiceTest {
  private final ManualTime time = new ManualTime();
  private final SteppedScheduler scheduler = new SteppedScheduler(time);
  private final ApiServer cluster = new ApiServer(1);
  private final Cache cache = new Cache(cluster);
  private final MemoryInstances cloud = new MemoryInstances();

  @BeforeEach
  void start() {
    var policy = new OutOfServicePolicy(Duration.ofMinutes(1), 2);
    var tainter = new OutOfServiceTainter(policy, cache, cluster, cluster, () -> Mode.REPAIR, time);
    var settings = new LifecycleController.Settings(Duration.ofSeconds(5), true, () -> Mode.REPAIR);
    new LifecycleController(settings, cache, cloud, () -> {}, cluster, tainter, cluster, time)
        .start(scheduler);
  }

  private void stop(String... names) {
    for (var name : names) {
      cloud.addresses.put(name, "");
      cloud.stopped.add(name);
      cluster.put(aNode(name).ready(false));
    }
  }

  private List<String> tainted() {
    return cluster.nodes().stream().filter(node -> node.hasTaint(TAINT)).map(Node::name).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "60, 60, false, id, 1, REPAIR, AddTaint",
    "60, 60, false, id, 1, REPORT, AddTaint",
    "60, 59, false, id, 0, REPAIR, Leave",
    "0, 600, false, id, 0, REPAIR, Leave",
    "60, 60, true, id, 0, REPAIR, Leave",
    "60, 60, false, '', 0, REPAIR, Leave",
    "60, 60, false, id, 2, REPAIR, Withhold",
    "60, 60, false, id, 0, PAUSED, Withhold"
  })
  void decisions(
      int after,
      int stoppedFor,
      boolean ready,
      String providerId,
      int carrying,
      Mode mode,
      String expected) {
    var node = aNode("n").ready(ready).providerId(providerId).build();

    var decision =
        new OutOfServicePolicy(Duration.ofSeconds(after), 2)
            .decide(node, Duration.ofSeconds(stoppedFor), carrying, mode);

    assertThat(decision.getClass().getSimpleName()).isEqualTo(expected);
  }

  @Test
  void theTaintComesAfterTheDelayAndStaysUntilTheNodeIsReady() {
    stop("n");
    scheduler.runSeconds(59);
    assertThat(tainted()).isEmpty();

    scheduler.runSeconds(21);
    assertThat(cluster.eventLines()).containsExactly("Warning NodeOutOfService n");

    cloud.stopped.clear();
    scheduler.runSeconds(600);
    assertThat(tainted()).containsExactly("n");

    cloud.down = true;
    cluster.editNode("n", node -> node.ready(true));
    scheduler.runSeconds(5);
    assertThat(cluster.node("n").taints()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"outage", "unconfirmed", "running"})
  void anyOtherAnswerStartsTheDelayAgain(String answer) {
    stop("n");
    for (int round = 0; round < 10; round++) {
      scheduler.runSeconds(55);
      cloud.down = answer.equals("outage");
      cloud.whenStopped = answer.equals("running") ? Power.ON : Power.OFF_UNCONFIRMED;
      scheduler.runSeconds(20);
      cloud.down = false;
      cloud.whenStopped = Power.OFF;
    }

    assertThat(tainted()).isEmpty();
  }

  @Test
  void anAnswerThatMayBeOldTaintsNothing() {
    stop("n");
    cloud.duringLookup = () -> time.advance(Duration.ofSeconds(40));
    scheduler.runSeconds(600);

    assertThat(tainted()).isEmpty();
  }

  @Test
  void anOperatorsTaintCountsTowardsTheLimitAndIsNeverLifted() {
    cluster.put(aNode("manual").taint(TAINT, "nodeshutdown"));
    stop("a", "b");
    scheduler.runSeconds(300);
    assertThat(tainted()).containsExactly("a", "manual");
    assertThat(cluster.eventLines()).contains("Warning OutOfServiceWithheld b");

    cluster.editNode("a", node -> node.ready(true));
    scheduler.runSeconds(30);
    assertThat(tainted()).containsExactly("b", "manual");
  }

  @Test
  void theLimitHoldsWhileTheCacheLags() {
    stop("a", "b", "c", "d");
    scheduler.runSeconds(10);
    cache.freeze();
    scheduler.runSeconds(300);

    assertThat(tainted()).containsExactly("a", "b");
  }
}
