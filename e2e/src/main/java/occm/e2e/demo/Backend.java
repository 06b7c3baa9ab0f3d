package occm.e2e.demo;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import occm.sim.Server;

/** Stands in for kube-proxy and a pod: answers on a server's node port with the server's name. */
record Backend(HttpServer http) implements AutoCloseable {
  static Backend start(Server server, int nodePort) throws IOException {
    var page = page(server).getBytes(StandardCharsets.UTF_8);
    var http =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral(server.address()), nodePort), 0);
    http.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    http.start();
    return new Backend(http);
  }

  static String page(Server server) {
    return "Hello from " + server.name() + "\n";
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
