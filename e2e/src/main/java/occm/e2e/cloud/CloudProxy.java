package occm.e2e.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import occm.e2e.Loopback;

/**
 * Stands between a controller and its cloud, with a loopback port for each host. It rewrites the
 * addresses in answers, so that the catalog and the links lead back to it.
 */
public final class CloudProxy implements AutoCloseable {
  /** A call that the cloud has answered. */
  public record Relayed(String method, String path, String query, String body, int status) {
    /** A login does not count as a write. */
    public boolean isWrite() {
      return !method.equals("GET") && !path.endsWith("/auth/tokens");
    }
  }

  private static final Set<String> PER_HOP =
      Set.of(
          "host",
          "connection",
          "content-length",
          "transfer-encoding",
          "accept-encoding",
          "upgrade",
          "http2-settings");

  private final BooleanSupplier refuse;
  private final Consumer<Relayed> listener;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Map<String, HttpServer> byOrigin = new ConcurrentHashMap<>();

  /**
   * Makes a proxy with no route yet.
   *
   * @param refuse asked for each call, which gets a 503 if it says so
   * @param listener is given each answer before the controller gets it
   */
  public CloudProxy(BooleanSupplier refuse, Consumer<Relayed> listener) {
    this.refuse = refuse;
    this.listener = listener;
  }

  /** The same URL, by way of this proxy. */
  String route(String url) {
    var target = URI.create(url);
    var server =
        byOrigin.computeIfAbsent(
            target.getScheme() + "://" + target.getRawAuthority(), this::listen);
    return address(server) + target.getRawPath();
  }

  private HttpServer listen(String origin) {
    try {
      var server =
          HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), 0), 0);
      server.setExecutor(Thread::startVirtualThread);
      server.createContext("/", exchange -> relay(exchange, URI.create(origin)));
      server.start();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void relay(HttpExchange exchange, URI origin) throws IOException {
    try (exchange) {
      var body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      if (refuse.getAsBoolean()) {
        exchange.sendResponseHeaders(503, -1);
        return;
      }
      var method = exchange.getRequestMethod();
      var request =
          HttpRequest.newBuilder(origin.resolve(exchange.getRequestURI()))
              .method(method, HttpRequest.BodyPublishers.ofString(body));
      copy(exchange.getRequestHeaders(), request::header);
      var answer = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
      listener.accept(
          new Relayed(
              method,
              exchange.getRequestURI().getPath(),
              requireNonNullElse(exchange.getRequestURI().getQuery(), ""),
              body,
              answer.statusCode()));
      copy(answer.headers().map(), exchange.getResponseHeaders()::add);
      var rewritten = leadingHere(answer.body()).getBytes(UTF_8);
      exchange.sendResponseHeaders(
          answer.statusCode(), rewritten.length == 0 ? -1 : rewritten.length);
      exchange.getResponseBody().write(rewritten);
    }
  }

  private String leadingHere(String answer) {
    for (var route : byOrigin.entrySet()) {
      answer =
          answer.replaceAll(Pattern.quote(route.getKey()) + "(?=[/\"])", address(route.getValue()));
    }
    return answer;
  }

  private static String address(HttpServer server) {
    return "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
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
    byOrigin.values().forEach(server -> server.stop(0));
    http.shutdownNow();
  }
}
