package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The most that the common changes may cost, with monitors and security groups on. One worker runs
 * here, so no read is shared as it is in production. If a count rises, find the read that was
 * added.
 */
class CallBudgetTest extends LoadBalancerScenario {
  private void createServices(int count, int ports, String group) {
    cluster.configure("create-monitor=true", "manage-security-groups=true");
    IntStream.range(0, count)
        .forEach(
            index ->
                kube.create(
                    aService("web-" + index)
                        .tcp(
                            IntStream.range(0, ports)
                                .map(port -> 100 + index * ports + port)
                                .toArray())
                        .with("group", group)));
    settle();
  }

  /** Stops short of the next drift check. */
  private void assertCost(Runnable change, int mostReads, int writes) {
    cloud.calls().clear();
    change.run();
    settle();
    assertThat(cloud.calls().writes()).hasSize(writes);
    assertThat(cloud.calls().matching(call -> !call.isWrite() && !call.isLogin()))
        .hasSizeLessThanOrEqualTo(mostReads);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      create one more | 26 | 9
      add a Node      | 37 | 20
      remove a Node   | 53 | 20
      edit one        | 16 | 1
      delete one      | 16 | 5
      restart         | 21 | 0
      drift check     | 9 | 0
      """)
  void amongTenServices(String change, int mostReads, int writes) {
    createServices(10, 1, "");
    assertCost(
        () -> {
          switch (change) {
            case "create one more" -> kube.create(aService("more"));
            case "add a Node" -> cluster.addNode("c");
            case "remove a Node" -> kube.deleteNode("b");
            case "edit one" -> kube.edit("web-0", web -> web.with("connection-limit", "9"));
            case "delete one" -> kube.delete("web-0");
            case "restart" -> cluster.stop();
            default -> cluster.runSeconds(DRIFT_CHECK - 40);
          }
        },
        mostReads,
        writes);
  }

  @ParameterizedTest
  @CsvSource({"25, 1", "25, 3"})
  void aNodeJoinsAServiceWithManyPortsInAtMostFiveCallsAPort(int ports, int updateSeconds) {
    cluster.configure(
        "create-monitor=true", "manage-security-groups=true", "drift-check-interval=0");
    create(aService("web").tcp(IntStream.range(100, 100 + ports).toArray()));
    cloud.settings().updateTime(Duration.ofSeconds(updateSeconds));
    cloud.calls().clear();
    cluster.addNode("c");
    cluster.runSeconds(ports * (updateSeconds + 1));

    assertThat(cloud.calls().count()).isLessThanOrEqualTo(5 * ports);
    assertThat(members()).hasSize(3 * ports);
  }

  @Test
  void aNodeThatJoinsAsADriftCheckBeginsCostsNoFullRead() {
    createServices(10, 1, "");
    var listsPools = cloud.calls().count(call -> call.is("GET", "lbaas/pools"));
    for (int second = 0; second < DRIFT_CHECK; second += 10) {
      cluster.runSeconds(9);
      cluster.addNode("n" + second);
      cluster.runSeconds(1);
    }
    cluster.runSeconds(5);

    assertThat(cloud.calls().count(call -> call.is("GET", "lbaas/pools")) - listsPools)
        .isEqualTo(1);
  }

  @Test
  void aNodeJoinsAGroupWithoutReadingEachOthersPools() {
    createServices(10, 1, "edge");
    cluster.runSeconds(DRIFT_CHECK - 20);
    assertCost(() -> cluster.addNode("c"), 100, 20);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 16, 32})
  void aGroupIsCreatedInAtMostEightCallsAWrite(int size) {
    create(aService("first"));
    cloud.calls().clear();
    IntStream.range(0, size)
        .forEach(
            index -> kube.create(aService("web-" + index).tcp(100 + index).with("group", "edge")));

    cluster.runSeconds(20 + 6 * size);

    IntStream.range(0, size).forEach(index -> assertServes("web-" + index));
    assertThat(cloud.calls().count()).isLessThanOrEqualTo(8 * cloud.calls().writes().size());
  }

  @Test
  void aServiceWithAHundredPortsIsCreatedInAtMost1200Calls() {
    cluster.configure("create-monitor=true", "manage-security-groups=true");
    IntStream.range(2, 20).forEach(index -> cluster.addNode("n" + index));
    kube.create(aService("web").tcp(IntStream.range(100, 200).toArray()));

    cluster.runSeconds(220);

    assertThat(condition("web")).isEqualTo("True Ready");
    assertThat(cloud.calls().count()).isLessThanOrEqualTo(1200);
  }

  @Test
  void tenBootsOfHalfAMinuteCostAtMostTwentyPolls() {
    cloud.settings().bootTime(Duration.ofSeconds(30));
    IntStream.range(0, 10).forEach(index -> kube.create(aService("web-" + index)));

    cluster.runSeconds(34);

    IntStream.range(0, 10).forEach(index -> assertServes("web-" + index));
    assertThat(
            cloud
                .calls()
                .count(call -> call.query().contains("provisioning_status=PENDING_CREATE")))
        .isBetween(1, 20);
  }
}
