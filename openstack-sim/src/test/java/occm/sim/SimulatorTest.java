package occm.sim;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  private final AtomicReference<Instant> now =
      new AtomicReference<>(Instant.parse("2026-01-01T00:00:00Z"));
  private final Simulator cloud = new Simulator(now::get, 1);

  static String createBalancer(Simulator cloud, int port, List<?> members) {
    var pool =
        object(
            "name", "pool", "protocol", "TCP", "lb_algorithm", "ROUND_ROBIN", "members", members);
    var fields =
        object(
            "vip_subnet_id",
            cloud.topology().privateSubnetId(),
            "listeners",
            List.of(object("protocol", "TCP", "protocol_port", port, "default_pool", pool)));
    return text(
        cloud
            .tenant()
            .post(LOAD_BALANCER, "lbaas/loadbalancers", object("loadbalancer", fields))
            .path("loadbalancer"),
        "id");
  }

  @Test
  void aBalancerIsPendingForExactlyItsBootTime() {
    cloud.settings().bootTime(Duration.ofSeconds(30));
    var id =
        createBalancer(
            cloud,
            80,
            List.of(object("address", cloud.servers().add("w").address(), "protocol_port", 30000)));
    pass(29);
    assertThat(status(id)).isEqualTo("PENDING_CREATE");
    pass(1);
    assertThat(status(id)).isEqualTo("ACTIVE");
    assertThat(cloud.snapshot().at("/loadbalancers/0/pools/0/members/0/address").asString())
        .isEqualTo("10.0.0.2");
  }

  @Test
  void logsInOverHttp() throws Exception {
    try (var listening = cloud.listen();
        var http = HttpClient.newHttpClient()) {
      var proof =
          object("id", cloud.topology().applicationCredentialId(), "secret", Topology.PASSWORD);
      var body =
          object(
              "auth",
              object(
                  "identity",
                  object(
                      "methods",
                      List.of("application_credential"),
                      "application_credential",
                      proof)));
      var login =
          http.send(
              HttpRequest.newBuilder(URI.create(listening.authUrl() + "/auth/tokens"))
                  .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                  .build(),
              HttpResponse.BodyHandlers.ofString());
      assertThat(login.statusCode()).isEqualTo(201);
      cloud.servers().add("w");
      var servers =
          http.send(
              HttpRequest.newBuilder(URI.create(listening.url() + "/compute/v2.1/servers/detail"))
                  .header(
                      "X-Auth-Token", login.headers().firstValue("X-Subject-Token").orElseThrow())
                  .build(),
              HttpResponse.BodyHandlers.ofString());
      assertThat(servers.body()).contains("10.0.0.2");
    }
  }

  private void pass(int seconds) {
    now.updateAndGet(time -> time.plusSeconds(seconds));
  }

  private String status(String id) {
    return text(
        cloud.tenant().get(LOAD_BALANCER, "lbaas/loadbalancers/" + id).path("loadbalancer"),
        "provisioning_status");
  }
}
