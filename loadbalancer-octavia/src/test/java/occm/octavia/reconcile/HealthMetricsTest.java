package occm.octavia.reconcile;

import static java.util.stream.Collectors.joining;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.function.Consumer;
import java.util.stream.Stream;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HealthMetricsTest extends LoadBalancerScenario {
  private static final String SERVING = "occm_service_port_serving";

  static Stream<Arguments> changes() {
    return Stream.of(
        row("nothing", "True Ready: TCP 80=1; down=0 drained=0 up=2", _ -> {}),
        row(
            "an invalid annotation",
            "False InvalidSetting: TCP 80=1; down=0 drained=0 up=2",
            test -> test.edit("web", web -> web.with("connection-limit", "many"))),
        row(
            "a port that cannot open",
            "False InvalidSetting: TCP 80=1 TCP 81=0; down=0 drained=0 up=2",
            test -> test.edit("web", web -> web.tcp(80, 81).with("connection-limit", "many"))),
        row(
            "a host name",
            "True Ready: TCP 80=1; down=0 drained=0 up=2",
            test -> test.edit("web", web -> web.with("hostname", "web.example.com"))),
        row(
            "one member at weight 0",
            "True Ready: TCP 80=1; down=0 drained=1 up=1",
            test -> test.editMembers(1, "'weight':0")),
        row(
            "every member disabled",
            "False NoMembers: TCP 80=0; down=2 drained=0 up=0",
            test -> test.editMembers(2, "'admin_state_up':false")),
        row(
            "a disabled listener",
            "False Disabled: TCP 80=0; down=0 drained=0 up=2",
            test ->
                test.byHand(
                    "PUT",
                    "listeners/" + text(test.only("listeners"), "id"),
                    "{'listener':{'admin_state_up':false}}")),
        row(
            "a floating IP that stays detached",
            "False Paused: TCP 80=0; down=0 drained=0 up=2",
            test -> {
              test.edit("web", web -> web.with("mode", "paused"));
              test.cloud
                  .tenant()
                  .put(
                      NETWORK,
                      "floatingips/" + text(test.only("floatingips"), "id"),
                      "{\"floatingip\":{\"port_id\":null}}");
            }),
        row(
            "a deleted load balancer",
            "False LoadBalancerMissing: TCP 80=0; down=0 drained=0 up=0",
            test ->
                test.byHand("DELETE", "loadbalancers/" + test.idOf("web") + "?cascade=true", "")));
  }

  private static Arguments row(String name, String expected, Consumer<HealthMetricsTest> change) {
    return arguments(name, expected, change);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("changes")
  void theSeriesShowWhatClientsFindAlsoAfterARestart(
      String name, String expected, Consumer<HealthMetricsTest> change) {
    create(aService("web"));
    change.accept(this);
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(series()).isEqualTo(expected);

    cluster.stop();
    settle();
    assertThat(series()).isEqualTo(expected);
  }

  @Test
  void aPortServesAsSoonAsItHasAnAddressAndThroughoutARebuild() {
    create(aService("web"));
    var old = idOf("web");
    kube.edit("web", web -> web.with("recreate", old));
    cluster.addNode("c");

    for (int second = 0; second < 60; second++) {
      assertThat(values(SERVING, "port")).as("second %d", second).isEqualTo("TCP 80=1");
      cluster.runSeconds(1);
    }
    assertThat(idOf("web")).isNotEqualTo(old);
  }

  @Test
  void aServiceWhoseSelectorFindsNoPodHasAnAddressAndDoesNotServe() {
    cluster.configure("pod-members=true");
    create(aService("web").with("members", "pods"));

    assertThat(address("web")).isNotEmpty();
    assertThat(series()).isEqualTo("False NoMembers: TCP 80=0; down=0 drained=0 up=0");
  }

  @Test
  void seriesGoWithTheirPortAndTheirService() {
    create(aService("web").tcp(80, 81));
    edit("web", web -> web.tcp(80));
    assertThat(values(SERVING, "port")).isEqualTo("TCP 80=1");

    delete("web");
    assertThat(cluster.controller().meters.getMeters())
        .noneMatch(meter -> meter.getId().getTag("service") != null);
  }

  private void editMembers(int count, String fields) {
    var pool = text(only("pools"), "id");
    members().stream()
        .limit(count)
        .forEach(
            member ->
                byHand(
                    "PUT",
                    "pools/%s/members/%s".formatted(pool, text(member, "id")),
                    "{'member':{%s}}".formatted(fields)));
  }

  private String series() {
    var conditions =
        cluster
            .controller()
            .meters
            .find("occm_service_condition")
            .tags("namespace", "default", "service", "web")
            .gauges()
            .stream()
            .map(gauge -> gauge.getId().getTag("status") + " " + gauge.getId().getTag("reason"));
    return "%s: %s; %s"
        .formatted(
            conditions.collect(joining(", ")),
            values(SERVING, "port"),
            values("occm_service_members", "state", "port", "TCP 80"));
  }

  private String values(String name, String label, String... filter) {
    return cluster
        .controller()
        .meters
        .find(name)
        .tags("namespace", "default", "service", "web")
        .tags(filter)
        .gauges()
        .stream()
        .map(gauge -> gauge.getId().getTag(label) + "=" + (int) gauge.value())
        .sorted()
        .collect(joining(" "));
  }
}
