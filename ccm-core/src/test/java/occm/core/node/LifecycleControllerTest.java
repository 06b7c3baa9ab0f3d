package occm.core.node;

import static occm.core.rig.NodeDraft.aNewNode;
import static occm.core.rig.NodeDraft.aNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.rig.NodeDraft;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LifecycleControllerTest {
  private final ManualTime time = new ManualTime();
  private final SteppedScheduler scheduler = new SteppedScheduler(time);
  private final ApiServer cluster = new ApiServer(1);
  private final MemoryInstances cloud = new MemoryInstances();
  private Mode mode = Mode.REPAIR;
  private boolean wrongProject;

  @BeforeEach
  void oneReadyNodeAndOneWhoseServerIsMissing() {
    cloud.addresses.put("ready", "");
    cluster.put(aNode("ready"));
    cluster.put(aNode("n").ready(false));
  }

  private void start(int periodSeconds, boolean deleteNodes) {
    ProjectCheck project =
        () -> {
          if (wrongProject) {
            throw new ProblemException(Reason.WRONG_PROJECT, "Not ours.", "");
          }
        };
    var settings =
        new LifecycleController.Settings(
            Duration.ofSeconds(periodSeconds), deleteNodes, () -> mode);
    var cache = new Cache(cluster);
    var tainter =
        new OutOfServiceTainter(
            OutOfServicePolicy.NEVER, cache, cluster, cluster, () -> mode, time);
    new LifecycleController(settings, cache, cloud, project, cluster, tainter, cluster, time)
        .start(scheduler);
  }

  @Test
  void aStoppedServersNodeIsTaintedUntilItIsReady() {
    cloud.addresses.put("n", "");
    cloud.stopped.add("n");
    start(5, true);
    scheduler.runSeconds(30);
    cloud.stopped.clear();
    scheduler.runSeconds(60);
    assertThat(cluster.nodeWrites).containsExactly(new NodeStep.AddShutdownTaint());

    cloud.down = true;
    cluster.editNode("n", node -> node.ready(true));
    scheduler.runSeconds(5);
    assertThat(cluster.node("n").taints()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"5, 4", "1, 2"})
  void aNodeIsTaintedAtOnceAndGoesOnlyAfterTwoAnswersSomeSecondsApart(
      int period, int stillThereAfter) {
    start(period, true);
    scheduler.runSeconds(stillThereAfter);
    assertThat(cluster.nodeNames()).contains("n");
    assertThat(cluster.nodeWrites).containsExactly(new NodeStep.AddShutdownTaint());
    scheduler.runSeconds(1);
    assertThat(cluster.nodeNames()).containsExactly("ready");
    assertThat(cluster.eventLines()).containsExactly("Normal DeletingNode n");
  }

  @Test
  void anAnswerOfAnotherKindStartsTheCountAgain() {
    start(5, true);
    for (int pass = 0; pass < 20; pass++) {
      scheduler.runSeconds(pass == 0 ? 0 : 5);
      cloud.down = !cloud.down;
    }
    assertThat(cluster.nodeNames()).contains("n");
  }

  @Test
  void aSuccessorOfTheSameNameIsConfirmedOnItsOwn() {
    start(5, true);
    scheduler.runSeconds(1);
    cluster.put(aNode("n").uid("second").ready(false));
    scheduler.runSeconds(5);
    assertThat(cluster.nodeNames()).contains("n");
  }

  @Test
  void answersForTheWrongProjectNeverCount() {
    wrongProject = true;
    start(5, true);
    scheduler.runSeconds(6);
    assertThat(cluster.eventLines()).containsExactly("Warning WrongProject n");
    assertThat(cluster.nodeWrites).isEmpty();

    wrongProject = false;
    scheduler.runSeconds(5);
    assertThat(cluster.nodeNames()).contains("n");
    scheduler.runSeconds(5);
    assertThat(cluster.nodeNames()).doesNotContain("n");
  }

  static Stream<NodeDraft> neverDeleted() {
    return Stream.of(
        aNode("n"),
        aNode("n").ready(false).providerId(""),
        aNewNode("n").ready(false),
        aNode("n").ready(false).providerId("other://n"));
  }

  @ParameterizedTest
  @MethodSource("neverDeleted")
  void aNodeThatIsReadyForeignOrKnownOnlyByNameStays(NodeDraft node) {
    cluster.put(node);
    start(5, true);
    scheduler.runSeconds(600);
    assertThat(cluster.nodeWrites).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false, REPAIR", "true, PAUSED"})
  void withDeletionOffOrPausedTheNodeGetsATaintAndAWarningInstead(
      boolean deleteNodes, Mode configured) {
    mode = configured;
    start(5, deleteNodes);
    scheduler.runSeconds(600);
    assertThat(cluster.nodeWrites).containsExactly(new NodeStep.AddShutdownTaint());
    assertThat(cluster.eventLines()).containsExactly("Warning ServerGone n");
  }

  @Test
  void manyNodesGoTogetherWhileOneIsReady() {
    IntStream.range(0, 9).forEach(i -> cluster.put(aNode("n" + i).ready(false)));
    start(5, true);
    scheduler.runSeconds(5);
    assertThat(cluster.nodeNames()).containsExactly("ready");
  }

  @Test
  void withNoNodeOfOursReadyAtMostOneGoesInTenSeconds() {
    cluster.editNode("ready", node -> node.providerId("other://ready"));
    IntStream.range(0, 9).forEach(i -> cluster.put(aNode("n" + i).ready(false)));
    start(1, true);
    scheduler.runSeconds(9);
    assertThat(cluster.nodeWrites).hasSize(10).containsOnly(new NodeStep.AddShutdownTaint());
    scheduler.runSeconds(20);
    assertThat(cluster.nodeWrites)
        .hasSize(12)
        .endsWith(new NodeStep.Delete(), new NodeStep.Delete());
    scheduler.runSeconds(200);
    assertThat(cluster.nodeNames()).containsExactly("ready");
  }

  @Test
  void aFailedDeletionIsReportedAndRetried() {
    cluster.nodeAdmission =
        step -> {
          if (!(step instanceof NodeStep.Delete)) {
            return true;
          }
          cluster.nodeAdmission = _ -> true;
          throw new ProblemException(MemoryInstances.OUTAGE);
        };
    start(5, true);
    scheduler.runSeconds(10);
    assertThat(cluster.eventLines()).contains("Warning DeletingNodeFailed n");
    assertThat(cluster.nodeNames()).containsExactly("ready");
  }

  @Test
  void nodesThatStayUnreadyShareEverRarerLookups() {
    cloud.addresses.putAll(Map.of("n", "", "m", ""));
    start(5, true);
    scheduler.runSeconds(5);
    cluster.put(aNode("m").ready(false));
    scheduler.runSeconds(195);
    cloud.lookups = 0;
    scheduler.runSeconds(600);
    assertThat(cloud.lookups).isEqualTo(30);
  }
}
