package occm.openstack.transport;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import occm.core.tls.TlsContexts;
import occm.core.tls.TlsException;
import occm.core.tls.TlsSettings;
import occm.openstack.config.ConfigException;

/** The real network. Its pooled connections close when it is no longer referenced. */
public final class JdkTransport implements Transport {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private final Proxies proxies;
  private final HttpClient client;
  private final AnswerBudget budget;

  /** Throws {@link ConfigException} if a certificate, key or proxy variable is unusable. */
  public JdkTransport(TlsSettings tls, Map<String, String> environment, AnswerBudget budget) {
    this.budget = budget;
    this.proxies = new Proxies(environment);
    this.client =
        HttpClient.newBuilder()
            // One slow answer must not hold up the others, and some gateways choke on an upgrade.
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .executor(Executors.newVirtualThreadPerTaskExecutor())
            .proxy(proxies)
            .sslContext(contextOf(tls))
            .build();
  }

  private static SSLContext contextOf(TlsSettings tls) {
    try {
      return TlsContexts.of(tls);
    } catch (TlsException unusable) {
      throw new ConfigException(unusable.problem());
    }
  }

  @Override
  public Response send(Request request) throws IOException, InterruptedException {
    var answer = new FutureTask<>(() -> exchange(request));
    Thread.startVirtualThread(answer);
    try {
      // The client's own timeout stops counting once the headers have come.
      return answer.get(request.timeout().toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException _) {
      throw new HttpTimeoutException("timed out");
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof IOException cause
          ? cause
          : new IOException(failure.getCause());
    } finally {
      answer.cancel(true);
    }
  }

  /** An interrupt closes the connection. */
  private Response exchange(Request request) throws IOException, InterruptedException {
    var response = client.send(translate(request), BodyHandlers.ofInputStream());
    var headers = new HashMap<String, String>();
    response.headers().map().forEach((name, values) -> headers.put(name, values.getFirst()));
    // A proxy's refusal to tunnel comes with no body at all.
    try (var body = Objects.requireNonNullElseGet(response.body(), InputStream::nullInputStream)) {
      // An error is kept while its request waits for a retry, and only its start is of use.
      var text =
          response.statusCode() >= 400
              ? new String(body.readNBytes(AnswerBudget.FREE_BYTES), StandardCharsets.UTF_8)
              : budget.read(body);
      return new Response(response.statusCode(), headers, text);
    }
  }

  private HttpRequest translate(Request request) {
    var body =
        request.body().isEmpty()
            ? BodyPublishers.noBody()
            : BodyPublishers.ofString(request.body());
    var builder = HttpRequest.newBuilder(request.uri()).method(request.method(), body);
    request.headers().forEach(builder::header);
    proxies
        .authorization(request.uri())
        .ifPresent(value -> builder.header("Proxy-Authorization", value));
    return builder.build();
  }
}
