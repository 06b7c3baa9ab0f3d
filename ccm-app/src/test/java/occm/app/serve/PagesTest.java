package occm.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import occm.app.flags.FlagValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagesTest {
  private final Health health = new Health();
  private final List<Integer> levels = new ArrayList<>();
  private final Pages pages = new Pages(health, () -> "", FlagValues.parse(List.of()), levels::add);

  private Reply get(String path, String... parameters) {
    return pages.answer("get", path, Set.of(parameters), "");
  }

  @ParameterizedTest
  @CsvSource({"true, true, 200, 200", "true, false, 200, 500", "false, true, 500, 500"})
  void readinessNeedsMoreThanLiveness(boolean live, boolean ready, int liveness, int readiness) {
    health.requireForLiveness("service-lb-controller", () -> live);
    health.requireForReadiness("openstack", () -> ready);

    assertThat(List.of(get("/healthz"), get("/livez")))
        .extracting(Reply::status)
        .containsOnly(liveness);
    assertThat(List.of(get("/healthz", "ready"), get("/readyz")))
        .extracting(Reply::status)
        .containsOnly(readiness);
  }

  @Test
  void aFailureNamesItsCheckAndIsCounted() {
    health.requireForLiveness("leaderElection", () -> true);
    health.requireForLiveness("node-route-controller", () -> false);

    assertThat(get("/healthz").body())
        .isEqualTo("[+]leaderElection ok\n[-]node-route-controller failed\nhealthz check failed\n");
    assertThat(get("/metrics/slis").body())
        .contains(
            "kubernetes_healthcheck{name=\"node-route-controller\",type=\"healthz\"} 0",
            "kubernetes_healthchecks_total{name=\"leaderElection\",status=\"success\",type=\"healthz\"} 1");
  }

  @ParameterizedTest
  @CsvSource({"put, 6, 200", "put, loud, 400", "get, 6, 405"})
  void theLogLevelChangesOnlyByAPutOfANumber(String verb, String body, int status) {
    assertThat(pages.answer(verb, "/debug/flags/v", Set.of(), body).status()).isEqualTo(status);
    assertThat(levels).isEqualTo(status == 200 ? List.of(6) : List.of());
  }
}
