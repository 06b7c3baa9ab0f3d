package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import occm.core.rig.Pods;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pods never stop changing, and nothing may wait until they do. */
class ChurnTest extends LoadBalancerScenario {
  private int oldest;
  private int count = 2;

  ChurnTest() {
    cluster.configure(
        "pod-members=true", "pod-ranges=10.128.0.0/16", "manage-security-groups=true");
    cloud.settings().updateTime(Duration.ofSeconds(2));
    cloud.nodeNetwork().route("10.128.0.0/17", a);
    cloud.nodeNetwork().route("10.128.128.0/17", b);
  }

  private static String addressOf(int pod) {
    return "10.128.%d.%d".formatted(pod % 2 * 128 + pod / 250, 1 + pod % 250);
  }

  private void churn(int seconds, int replacedEachSecond) {
    for (int second = 0; second < seconds; second++) {
      oldest += replacedEachSecond;
      kube.setPods(
          "web",
          IntStream.range(oldest, oldest + count)
              .mapToObj(
                  pod ->
                      Pods.ready("web-5d78c9869d-" + pod, addressOf(pod), pod % 2 == 0 ? "a" : "b"))
              .toList());
      cluster.runSeconds(1);
    }
  }

  /** The pool has every pod that is at least this many seconds old. */
  private void assertFresh(int port, int seconds, int replacedEachSecond) {
    assertThat(cloud.targets(address("web"), port))
        .contains(addressOf(oldest + count - 1 - seconds * replacedEachSecond));
  }

  private static ServiceDraft web(int... ports) {
    return aService("web").tcp(ports).with("members", "pods");
  }

  @Test
  void aNewServiceGetsItsAddressOnceItHasBooted() {
    kube.create(web(80, 81));

    churn(15, 1);

    assertServes("web");
  }

  @ParameterizedTest
  @CsvSource({
    "connection-limit, 9",
    "proxy-protocol, true",
    "x-forwarded-for, true",
    "enable-health-monitor, true"
  })
  void thePoolsTakeTurnsAndAnEditIsAppliedToo(String annotation, String value) {
    count = 20;
    kube.create(web(80, 81).portNames("one", "two"));
    churn(20, 1);

    kube.edit("web", web -> web.with(annotation, value));
    churn(90, 1);

    assertServes("web");
    assertFresh(80, 9, 1);
    assertFresh(81, 9, 1);
    var applied =
        rows(octavia("listeners"), "id", "protocol", "connection_limit", "default_pool_id");
    assertThat(octavia("pools")).hasSize(2);
    settle();
    assertThat(rows(octavia("listeners"), "id", "protocol", "connection_limit", "default_pool_id"))
        .isEqualTo(applied);
    assertConverged();
  }

  @Test
  void aPoolTooLargeForOneFullBatchStaysWithinThreeWrites() {
    count = 900;
    kube.create(web(80));
    churn(20, 4);
    var poolId = text(only("pools"), "id");

    for (int check = 0; check < 4; check++) {
      churn(5, 4);
      assertFresh(80, 7, 4);
      assertThat(cloud.targets(address("web"), 80)).hasSize(900);
    }

    assertThat(text(only("pools"), "id")).isEqualTo(poolId);
    assertThat(rows(members(), "name", "subnet_id"))
        .allMatch(row -> row.matches("web-\\S+ " + ids.privateSubnetId()));
  }

  @Test
  void aServiceWhosePodsKeepChangingGivesWayToTheOthersOfItsGroup() {
    kube.create(web(80).with("group", "edge"));
    churn(20, 1);

    kube.create(aService("api").tcp(81).with("group", "edge"));
    churn(25, 1);

    assertServes("api");
  }

  @Test
  void aRebuildFinishes() {
    count = 20;
    kube.create(web(80, 81).portNames("one", "two"));
    churn(20, 1);
    var old = idOf("web");

    kube.edit("web", web -> web.with("recreate", old));
    churn(70, 1);

    assertThat(text(only("loadbalancers"), "id")).isNotEqualTo(old);
    assertFresh(81, 9, 1);
  }
}
