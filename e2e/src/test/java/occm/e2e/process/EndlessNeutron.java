package occm.e2e.process;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Arrays;
import java.util.concurrent.Executors;
import occm.sim.Simulator;
import occm.sim.http.Endpoint;
import occm.sim.http.Service;

/**
 * Stands in front of the simulator's Neutron, and on request answers with bodies that never end.
 */
final class EndlessNeutron implements AutoCloseable {
  volatile boolean endless;

  private final URI neutron;
  private final HttpServer server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  EndlessNeutron(Simulator cloud) throws IOException {
    neutron = URI.create(Endpoint.home(cloud.url().toString(), Service.NETWORK).versionedUrl());
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/", this::answer);
    server.start();
  }

  /** The lines of cloud.conf that send Neutron's calls here. */
  String override() {
    return "[Global]\nnetwork-endpoint-override=http://127.0.0.1:%d%s"
        .formatted(server.getAddress().getPort(), neutron.getPath());
  }

  private void answer(HttpExchange call) throws IOException {
    try (call) {
      var request =
          HttpRequest.newBuilder(neutron.resolve(call.getRequestURI()))
              .method(
                  call.getRequestMethod(),
                  BodyPublishers.ofByteArray(call.getRequestBody().readAllBytes()))
              .header("X-Auth-Token", call.getRequestHeaders().getFirst("X-Auth-Token"));
      if (endless) {
        var spaces = new byte[1 << 16];
        Arrays.fill(spaces, (byte) ' ');
        call.sendResponseHeaders(200, 0);
        while (true) {
          call.getResponseBody().write(spaces);
        }
      }
      var answer = client.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
      call.sendResponseHeaders(answer.statusCode(), answer.body().length == 0 ? -1 : 0);
      call.getResponseBody().write(answer.body());
    }
  }

  @Override
  public void close() {
    server.stop(0);
    client.close();
  }
}
