package occm.e2e.install;

import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.e2e.Controller;
import occm.e2e.Folder;
import occm.e2e.Loopback;
import occm.e2e.Program;
import occm.e2e.Repository;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MonitoringTest {
  private static final Path ALERTS = Repository.file("manifests/monitoring/alerts.yaml");
  private static final Path DASHBOARD = Repository.file("manifests/monitoring/dashboard.json");
  private static final Pattern METRIC = Pattern.compile("\\boccm_\\w+|(?<![\\w:])\\w+(?=[{\\[])");
  // No Service of this test names a Secret.
  private static final String OF_SECRETS = "occm_certificate_expiry_timestamp_seconds";

  @RegisterExtension final Testbed bed = new Testbed();
  private final JsonMapper json = new JsonMapper();
  private final int port = Loopback.freePort();

  @Test
  void eachAlertFiresOnItsFaultAlone() {
    var cases = Repository.file("e2e/src/test/resources/alerts-test.yaml");

    assertThat(bed.cluster().run("promtool", "test", "rules", cases.toString()).output())
        .contains("SUCCESS");
  }

  @Test
  void aPrometheusThatScrapesTheControllerHasDataForEveryPanelAndAlert() throws IOException {
    // Upstream's role cannot have the scraper's token reviewed.
    var controller =
        bed.controller()
            .rights(Rights.OURS)
            .configured("[LoadBalancer]", "drift-check-interval=1s")
            .start();
    var prometheus = scrape(controller);
    bed.node("worker-0");
    aService("web").createIn(bed.kube());
    bed.awaitAddress("web");
    var listener = bed.cloud().tenant().list(LOAD_BALANCER, "lbaas/listeners").getFirst();
    bed.cloud().tenant().delete(LOAD_BALANCER, "lbaas/listeners/" + listener.path("id").asString());
    prometheus.awaitLog("Server is ready");

    var panels =
        json.readTree(DASHBOARD).findValuesAsString("expr").stream()
            .map(query -> query.replace("$job", "occm").replace("$__rate_interval", "1m"));
    var alerts = api("rules").findValuesAsString("query");
    var alertsMetrics =
        alerts.stream()
            .flatMap(query -> METRIC.matcher(query).results())
            .map(MatchResult::group)
            .filter(name -> !name.equals(OF_SECRETS));
    var queries = Stream.concat(panels, alertsMetrics).toList();

    assertThat(alerts).isNotEmpty();
    await("each query has a result")
        .untilAsserted(
            () -> assertThat(queries.stream().filter(query -> query(query).isEmpty())).isEmpty());
  }

  private Program scrape(Controller controller) {
    var folder = Folder.create("prometheus");
    folder.write(
        "prometheus.yml",
        """
        global: {scrape_interval: 1s}
        rule_files: ["%s"]
        scrape_configs:
          - job_name: occm
            scheme: https
            honor_labels: true
            tls_config: {insecure_skip_verify: true}
            authorization: {credentials: "%s"}
            static_configs: [{targets: ["%s:%d"]}]
        """
            .formatted(ALERTS, bed.cluster().adminToken(), Loopback.HOST, controller.port()));
    return bed.keep(
        Program.start(folder, "prometheus", "--web.listen-address=" + Loopback.HOST + ":" + port));
  }

  private JsonNode query(String query) {
    return api("query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8)).path("result");
  }

  private JsonNode api(String path) {
    try (var body =
        URI.create("http://%s:%d/api/v1/%s".formatted(Loopback.HOST, port, path))
            .toURL()
            .openStream()) {
      return json.readTree(body).path("data");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
