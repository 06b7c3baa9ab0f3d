package occm.e2e.faults;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import occm.e2e.Loopback;

/** Stands between a controller and its cloud, with a loopback port for each endpoint. */
final class FaultyProxy implements AutoCloseable {
  private static final Set<String> PER_HOP =
      Set.of(
          "host", "connection", "content-length", "transfer-encoding", "upgrade", "http2-settings");

  /** Those that the cloud granted, as method and path. */
  final List<String> writes = new CopyOnWriteArrayList<>();

  final AtomicInteger calls = new AtomicInteger();
  volatile boolean refuseEveryThird;

  /** Runs when the cloud has granted a write, before the controller hears of it. */
  volatile Runnable afterWrite = () -> {};

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<HttpServer> servers = new ArrayList<>();

  /** The same URL, by way of this proxy. */
  String route(String url) {
    var target = URI.create(url);
    try {
      var server =
          HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), 0), 0);
      server.setExecutor(Thread::startVirtualThread);
      server.createContext("/", exchange -> relay(exchange, target));
      server.start();
      servers.add(server);
      return "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + target.getRawPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void relay(HttpExchange exchange, URI target) throws IOException {
    try (exchange) {
      var body = exchange.getRequestBody().readAllBytes();
      if (calls.incrementAndGet() % 3 == 0 && refuseEveryThird) {
        exchange.sendResponseHeaders(503, -1);
        return;
      }
      var method = exchange.getRequestMethod();
      var path = exchange.getRequestURI().getPath();
      var request =
          HttpRequest.newBuilder(target.resolve(exchange.getRequestURI()))
              .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
      copy(exchange.getRequestHeaders(), request::header);
      var answer = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
      if (!method.equals("GET") && !path.endsWith("/auth/tokens") && answer.statusCode() < 300) {
        writes.add(method + " " + path);
        afterWrite.run();
      }
      copy(answer.headers().map(), exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(
          answer.statusCode(), answer.body().length == 0 ? -1 : answer.body().length);
      exchange.getResponseBody().write(answer.body());
    }
  }

  private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
    headers.forEach(
        (name, values) -> {
          if (!PER_HOP.contains(name.toLowerCase(Locale.ROOT))) {
            values.forEach(value -> to.accept(name, value));
          }
        });
  }

  @Override
  public void close() {
    servers.forEach(server -> server.stop(0));
    http.shutdownNow();
  }
}
