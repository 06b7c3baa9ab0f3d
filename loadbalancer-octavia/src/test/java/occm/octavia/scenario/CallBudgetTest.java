package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The exact cost of the common changes, with monitors and security groups on. One worker runs here,
 * so no read is shared as it is in production. If a count rises, find the read that was added.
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
  private String cost(Runnable change) {
    cloud.calls().clear();
    change.run();
    settle();
    return "%d reads, %d writes"
        .formatted(
            cloud.calls().count(call -> !call.isWrite() && !call.isLogin()),
            cloud.calls().writes().size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      create one more | 26 reads, 9 writes
      add a Node      | 37 reads, 20 writes
      remove a Node   | 53 reads, 20 writes
      edit one        | 16 reads, 1 writes
      delete one      | 15 reads, 5 writes
      restart         | 21 reads, 0 writes
      drift check     | 9 reads, 0 writes
      """)
  void amongTenServices(String change, String expected) {
    createServices(10, 1, "");
    assertThat(
            cost(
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
                }))
        .isEqualTo(expected);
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
    assertThat(cost(() -> cluster.addNode("c"))).isEqualTo("100 reads, 20 writes");
  }
}
