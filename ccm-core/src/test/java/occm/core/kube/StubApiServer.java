package occm.core.kube;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.time.Timekeeper;

/** Gives prepared answers in turn, on loopback, and notes what was asked. */
final class StubApiServer implements AutoCloseable {
  /** The caller is the subject of the client certificate, if there was one. */
  record Request(
      String line, Headers headers, String body, String caller, List<String> serverNames) {
    String authorization() {
      return headers.getFirst("Authorization");
    }
  }

  final List<Request> requests = new CopyOnWriteArrayList<>();

  /** Counts down when a client hangs up on an endless answer. */
  final CountDownLatch abandoned = new CountDownLatch(1);

  private final Deque<HttpHandler> answers = new ConcurrentLinkedDeque<>();
  private final HttpServer server;

  StubApiServer() {
    this(null);
  }

  /** With a context it speaks TLS, and asks for a client certificate. */
  StubApiServer(SSLContext tls) {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try {
      server = tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (server instanceof HttpsServer secure) {
      secure.setHttpsConfigurator(
          new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters parameters) {
              var wanting = tls.getDefaultSSLParameters();
              wanting.setWantClientAuth(true);
              parameters.setSSLParameters(wanting);
            }
          });
    }
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(requestOf(exchange));
            answers.remove().handle(exchange);
          }
        });
    server.start();
  }

  private static Request requestOf(HttpExchange exchange) throws IOException {
    var caller = "";
    List<String> names = List.of();
    if (exchange instanceof HttpsExchange secure
        && secure.getSSLSession() instanceof ExtendedSSLSession session) {
      names =
          session.getRequestedServerNames().stream()
              .map(name -> ((SNIHostName) name).getAsciiName())
              .toList();
      try {
        caller = session.getPeerPrincipal().getName();
      } catch (SSLPeerUnverifiedException _) {
        caller = "anonymous";
      }
    }
    return new Request(
        exchange.getRequestMethod() + " " + exchange.getRequestURI(),
        exchange.getRequestHeaders(),
        new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8),
        caller,
        names);
  }

  /** Single quotes stand for double ones. Headers are given as name and value, in turn. */
  StubApiServer then(int status, String json, String... headers) {
    answers.add(
        exchange -> {
          for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
          }
          exchange.sendResponseHeaders(status, 0);
          exchange
              .getResponseBody()
              .write(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
        });
    return this;
  }

  /** Ends a body that has nothing in it, after the action. */
  StubApiServer thenNothing(Runnable meanwhile) {
    answers.add(
        exchange -> {
          meanwhile.run();
          exchange.sendResponseHeaders(200, 0);
        });
    return this;
  }

  /** Starts a body, and then sends only a space now and then. */
  StubApiServer thenStall() {
    answers.add(
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          try {
            for (int next = '{'; ; next = ' ') {
              exchange.getResponseBody().write(next);
              exchange.getResponseBody().flush();
              Thread.sleep(20);
            }
          } catch (IOException | InterruptedException _) {
            abandoned.countDown();
          }
        });
    return this;
  }

  /** Closes the connection in the middle of a body. */
  StubApiServer thenCut(String json) {
    answers.add(
        exchange -> {
          exchange.sendResponseHeaders(200, json.length() + 100);
          exchange
              .getResponseBody()
              .write(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
          exchange.getResponseBody().flush();
        });
    return this;
  }

  StubApiServer thenFailure(int status, String message) {
    return then(
        status,
        "{'kind':'Status','apiVersion':'v1','code':%d,'message':'%s'}".formatted(status, message));
  }

  String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  KubeConnection connect(KubeConnection.Rate rate, Timekeeper time) {
    return new KubeConnection(
        KubeConfigs.resolve("", url(), Map.of(), time),
        "test",
        rate,
        time,
        new SimpleMeterRegistry());
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
