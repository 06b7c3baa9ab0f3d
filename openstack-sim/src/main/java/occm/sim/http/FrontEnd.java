package occm.sim.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import javax.net.ssl.SSLContext;

/** Serves a request handler on 127.0.0.1. */
public final class FrontEnd implements AutoCloseable {
  private static final int BACKLOG = 1024;

  private final HttpServer server;
  private final Function<Request, Response> handler;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final URI url;

  private FrontEnd(HttpServer server, String scheme, Function<Request, Response> handler) {
    this.server = server;
    this.handler = handler;
    url = URI.create(scheme + "://127.0.0.1:" + server.getAddress().getPort());
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  public static FrontEnd http(int port, Function<Request, Response> handler) {
    try {
      return new FrontEnd(HttpServer.create(prepare(port), BACKLOG), "http", handler);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot listen on 127.0.0.1:" + port, e);
    }
  }

  public static FrontEnd https(
      SSLContext tls, boolean needClientCertificate, Function<Request, Response> handler) {
    try {
      var server = HttpsServer.create(prepare(0), BACKLOG);
      server.setHttpsConfigurator(
          new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters connection) {
              var parameters = tls.getDefaultSSLParameters();
              parameters.setNeedClientAuth(needClientCertificate);
              connection.setSSLParameters(parameters);
            }
          });
      return new FrontEnd(server, "https", handler);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot listen on 127.0.0.1", e);
    }
  }

  private static InetSocketAddress prepare(int port) {
    // The JDK's only switch for TCP_NODELAY. Without it each answer waits 40 ms for an ACK.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    return new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port);
  }

  public URI url() {
    return url;
  }

  private void serve(HttpExchange exchange) throws IOException {
    var headers = new HashMap<String, String>();
    exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.getFirst()));
    var uri = URI.create(url + exchange.getRequestURI().toString());
    var response =
        handler.apply(
            new Request(
                exchange.getRequestMethod(),
                uri,
                headers,
                exchange.getRequestBody().readAllBytes()));
    try {
      Thread.sleep(response.delay());
      switch (response.delivery()) {
        case WHOLE -> send(exchange, response, response.body().length);
        case CUT_OFF -> send(exchange, response, response.body().length / 2);
        case DROPPED -> {}
        case HUNG -> Thread.sleep(Long.MAX_VALUE);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    if (response.delivery() != Response.Delivery.WHOLE) {
      throw new IOException("The server closes the connection when a handler throws.");
    }
    exchange.close();
  }

  private static void send(HttpExchange exchange, Response response, int bytes) throws IOException {
    response.headers().forEach(exchange.getResponseHeaders()::set);
    exchange.sendResponseHeaders(
        response.status(), response.body().length == 0 ? -1 : response.body().length);
    if (bytes > 0) {
      exchange.getResponseBody().write(response.body(), 0, bytes);
      exchange.getResponseBody().flush();
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
