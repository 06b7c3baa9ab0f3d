package occm.core.kube;

import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import occm.core.time.Timekeeper;

/** Gives prepared answers in turn, on loopback, and notes what was asked. */
final class StubApiServer implements AutoCloseable {
  record Request(String line, String authorization, String body) {}

  private record Answer(int status, String json) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Deque<Answer> answers = new java.util.concurrent.ConcurrentLinkedDeque<>();
  private final HttpServer server;

  StubApiServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(
                new Request(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
            var answer = answers.remove();
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.json().getBytes(StandardCharsets.UTF_8));
          }
        });
    server.start();
  }

  /** Single quotes stand for double ones. */
  StubApiServer then(int status, String json) {
    answers.add(new Answer(status, json.replace('\'', '"')));
    return this;
  }

  StubApiServer thenFailure(int status, String message) {
    return then(
        status,
        "{'kind':'Status','apiVersion':'v1','code':%d,'message':'%s'}".formatted(status, message));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  KubeConnection connect(KubeConnection.Rate rate, Timekeeper time) {
    return new KubeConnection(
        KubeConfigs.resolve("", url(), Map.of()), "test", rate, time, new SimpleMeterRegistry());
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
