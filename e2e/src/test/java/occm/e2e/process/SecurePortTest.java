package occm.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.concurrent.CompletionException;
import occm.e2e.Controller;
import occm.e2e.Credential;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.json.JsonMapper;

class SecurePortTest {
  @RegisterExtension final Testbed bed = new Testbed();

  private static int metricsStatus(Controller controller, Credential client) {
    var config =
        new ConfigBuilder(Config.empty())
            .withTrustCerts(true)
            .withClientCertData(client.certificatePem())
            .withClientKeyData(client.keyPem())
            .build();
    try (var http = new JdkHttpClientFactory().newBuilder(config).build()) {
      var request =
          http.newHttpRequestBuilder().uri("https://127.0.0.1:" + controller.port() + "/metrics");
      return http.sendAsync(request.build(), String.class).join().code();
    }
  }

  @Test
  void metricsAreUpstreamsAndNeedAnIdentityWithPermission() {
    var cluster = bed.cluster();
    cluster.run("kubectl", "create", "serviceaccount", "scraper").output();
    cluster.run("kubectl", "create", "serviceaccount", "bystander").output();
    cluster
        .run(
            "kubectl",
            "create",
            "clusterrolebinding",
            "scraper",
            "--clusterrole=system:monitoring",
            "--serviceaccount=default:scraper")
        .output();
    var token = cluster.token("default", "scraper");
    var controller =
        bed.controller()
            .rights(Rights.OURS)
            .flags("--logging-format=json", "--v=6")
            .start()
            .awaitReady();
    bed.node("worker");
    bed.awaitInitialised("worker");

    assertThat(controller.get("/metrics").status()).isEqualTo(401);
    assertThat(controller.get("/metrics", "not-a-token").status()).isEqualTo(401);
    assertThat(controller.get("/metrics", cluster.token("default", "bystander")).status())
        .isEqualTo(403);
    assertThat(metricsStatus(controller, cluster.authority().issue("O=system:monitoring,CN=ops")))
        .isEqualTo(200);
    assertThat(metricsStatus(controller, cluster.authority().issue("CN=bystander"))).isEqualTo(403);
    assertThat(
            metricsStatus(
                controller, Credential.authority("CN=elsewhere").issue("O=system:masters,CN=ops")))
        .isEqualTo(401);
    assertThat(controller.get("/metrics", token).body())
        .contains(
            "\nkubernetes_build_info{",
            "\nleader_election_master_status{name=\"cloud-controller-manager\"} 1",
            "\nrunning_managed_controllers{manager=\"cloud-controller-manager\",name=\"cloud-node\"} 1",
            "\nopenstack_api_requests_total{request=\"server_list\"}",
            "\nrest_client_requests_total{code=\"200\",host=\"127.0.0.1:%d\",method=\"GET\"}"
                .formatted(cluster.port()),
            "\nrest_client_request_duration_seconds_bucket{",
            "\nworkqueue_depth{name=",
            "\nworkqueue_adds_total{name=",
            "\nworkqueue_retries_total{name=",
            "\nworkqueue_queue_duration_seconds_bucket{name=",
            "\nworkqueue_work_duration_seconds_bucket{name=",
            "\nworkqueue_unfinished_work_seconds{name=",
            "\nworkqueue_longest_running_processor_seconds{name=",
            "\nprocess_cpu_seconds_total ");
    controller.process().terminate();
    assertThat(controller.process().log()).doesNotContain(token);
    assertThat(controller.process().log().lines())
        .allMatch(line -> JsonMapper.shared().readTree(line).has("msg"));
  }

  @Test
  void slowAndOversizedRequestsAreDroppedWhileProbesAndControllersWork() throws IOException {
    var controller = bed.controller().start().awaitReady();
    var stalled = new ArrayList<Socket>();
    try {
      for (int i = 0; i < 100; i++) {
        stalled.add(new Socket(InetAddress.getLoopbackAddress(), controller.port()));
        // Half stay silent, and half stop after the first byte of a handshake.
        stalled.getLast().getOutputStream().write(new byte[] {0x16}, 0, i % 2);
      }

      assertThatThrownBy(() -> controller.get("/healthz", "x".repeat(100_000)))
          .isInstanceOf(CompletionException.class);
      assertThat(controller.get("/healthz").body()).isEqualTo("ok");
      bed.node("worker");
      bed.awaitInitialised("worker");
      for (var socket : stalled) {
        socket.setSoTimeout(60_000);
        assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThan(100);
      }
    } finally {
      for (var socket : stalled) {
        socket.close();
      }
    }
  }
}
