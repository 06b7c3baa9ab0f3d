package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TrafficTest {
  private final Simulator cloud =
      new Simulator(InstantSource.system(), 0, Addressing.loopback(201)).forwardTraffic();
  private final List<ServerSocket> backends = new ArrayList<>();
  private int port;
  private String vip;
  private JsonNode balancer;

  @BeforeEach
  void createBalancer() throws IOException {
    try (var probe = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      port = probe.getLocalPort();
    }
    var pool =
        object(
            "name",
            "p",
            "protocol",
            "TCP",
            "lb_algorithm",
            "ROUND_ROBIN",
            "members",
            List.of(backend("a"), backend("b")));
    var fields =
        object(
            "vip_subnet_id",
            cloud.topology().privateSubnetId(),
            "listeners",
            List.of(object("protocol", "TCP", "protocol_port", port, "default_pool", pool)));
    balancer =
        cloud
            .tenant()
            .post(LOAD_BALANCER, "lbaas/loadbalancers", object("loadbalancer", fields))
            .path("loadbalancer");
    vip = text(balancer, "vip_address");
  }

  @AfterEach
  void stop() throws IOException {
    cloud.close();
    for (var backend : backends) {
      backend.close();
    }
  }

  /** A member that answers with its name and all that it was sent. */
  private JsonNode backend(String name) throws IOException {
    var address = cloud.servers().add(name).address();
    var server = new ServerSocket(0, 8, InetAddress.ofLiteral(address));
    backends.add(server);
    Thread.startVirtualThread(
        () -> {
          while (!server.isClosed()) {
            try (var client = server.accept()) {
              var request = new String(client.getInputStream().readAllBytes(), UTF_8);
              client.getOutputStream().write((name + request).getBytes(UTF_8));
            } catch (IOException _) {
              // The test is over.
            }
          }
        });
    return object("address", address, "protocol_port", server.getLocalPort());
  }

  private String ask(String address, String from, String request) throws IOException {
    try (var socket =
        new Socket(InetAddress.ofLiteral(address), port, InetAddress.ofLiteral(from), 0)) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String ask(String address) throws IOException {
    return ask(address, "127.0.0.1", "!");
  }

  private String listener() {
    return "lbaas/listeners/" + balancer.at("/listeners/0/id").stringValue();
  }

  @Test
  void membersTakeTurnsAndADeadOneIsPassedOver() throws IOException {
    assertThat(List.of(ask(vip), ask(vip), ask(vip))).containsExactly("a!", "b!", "a!");
    var members = "lbaas/pools/" + balancer.at("/pools/0/id").stringValue() + "/members";
    cloud
        .tenant()
        .put(
            LOAD_BALANCER,
            members,
            object(
                "members",
                List.of(object("address", "127.201.0.200", "protocol_port", port), backend("c"))));
    assertThat(List.of(ask(vip), ask(vip))).containsExactly("c!", "c!");
  }

  @Test
  void aFloatingIpServesWhileItIsAttached() throws IOException {
    var fields =
        object(
            "floating_network_id",
            cloud.topology().publicNetworkId(),
            "port_id",
            balancer.path("vip_port_id"));
    var ip =
        cloud
            .tenant()
            .post(NETWORK, "floatingips", object("floatingip", fields))
            .path("floatingip");
    assertThat(ask(text(ip, "floating_ip_address"))).isEqualTo("a!");
    cloud.tenant().delete(NETWORK, "floatingips/" + text(ip, "id"));
    assertThatThrownBy(() -> ask(text(ip, "floating_ip_address")))
        .isInstanceOf(ConnectException.class);
  }

  @Test
  void onlyAllowedSourcesGetThrough() throws IOException {
    cloud
        .tenant()
        .put(
            LOAD_BALANCER,
            listener(),
            object("listener", object("allowed_cidrs", List.of("127.201.99.0/24"))));
    assertThat(ask(vip, "127.201.99.1", "")).isEqualTo("a");
    assertThat(ask(vip, "127.201.98.1", "")).isEmpty();
  }

  @Test
  void trafficEndsWithTheListener() throws IOException {
    assertThat(ask(vip)).isEqualTo("a!");
    cloud.tenant().delete(LOAD_BALANCER, listener());
    assertThatThrownBy(() -> ask(vip)).isInstanceOf(ConnectException.class);
  }
}
