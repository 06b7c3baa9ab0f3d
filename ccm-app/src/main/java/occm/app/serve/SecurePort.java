package occm.app.serve;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;
import static occm.app.flags.ServingFlags.ALWAYS_ALLOW_PATHS;
import static occm.app.flags.ServingFlags.BIND_ADDRESS;
import static occm.app.flags.ServingFlags.SECURE_PORT;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;
import occm.app.flags.FlagValues;
import occm.core.kube.KubeClient;
import occm.core.net.Ip;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTPS server. Each request is limited in time and in size. */
public final class SecurePort implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SecurePort.class);
  private static final int LARGEST_BODY = 1024;
  private static final int BACKLOG = 128;
  private static final Map<String, String> LIMITS =
      Map.of(
          "jdk.httpserver.maxConnections", "256",
          "sun.net.httpserver.maxIdleConnections", "32",
          "sun.net.httpserver.maxReqHeaders", "64",
          "sun.net.httpserver.maxReqHeaderSize", "32768",
          "sun.net.httpserver.maxReqTime", "5",
          "sun.net.httpserver.maxRspTime", "30",
          "sun.net.httpserver.drainAmount", "4096",
          "sun.net.httpserver.clockTick", "2000",
          "sun.net.httpserver.nodelay", "true");

  private final HttpsServer server;
  private final AccessControl accessControl;
  private final Pages pages;

  /** Listens at once. The clients are for TokenReviews and for SubjectAccessReviews. */
  public SecurePort(
      FlagValues flags,
      Optional<KubeClient> authentication,
      Optional<KubeClient> authorization,
      Pages pages,
      Timekeeper time) {
    this.pages = pages;
    this.accessControl =
        new AccessControl(
            new KubeAccessReviewer(flags, authentication, authorization),
            flags.get(ALWAYS_ALLOW_PATHS),
            time);
    var tls =
        new TlsPolicy(flags, new RotatingKeyManager(ServingKeys.from(flags, time.instant()), time));
    this.server = bind(flags.get(BIND_ADDRESS), flags.get(SECURE_PORT));
    server.setHttpsConfigurator(tls);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/", this::handle);
    server.start();
    LOG.info(
        "Serving probes and metrics on port {} of {}",
        flags.get(SECURE_PORT),
        flags.get(BIND_ADDRESS));
  }

  private static HttpsServer bind(Ip address, int port) {
    // The JDK's server reads its limits only from system properties.
    LIMITS.forEach(System::setProperty);
    try {
      return HttpsServer.create(
          new InetSocketAddress(address.address().toInetAddress(), port), BACKLOG);
    } catch (IOException failure) {
      throw new ProblemException(
          Reason.CANNOT_LISTEN,
          "Cannot listen on port %d of %s: %s.".formatted(port, address, failure.getMessage()),
          "Stop what uses the port, or change %s or %s.".formatted(SECURE_PORT, BIND_ADDRESS));
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      var reply = answer((HttpsExchange) exchange);
      var body = reply.body().getBytes(StandardCharsets.UTF_8);
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.getResponseHeaders().set("Content-Type", reply.contentType());
      exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
      exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    } catch (RuntimeException bug) {
      LOG.error("A request to the secure port failed", bug);
    }
  }

  private Reply answer(HttpsExchange exchange) throws IOException {
    var body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
    if (body.length > LARGEST_BODY) {
      return Reply.text(413, "Request too large");
    }
    var path = requireNonNullElse(exchange.getRequestURI().getPath(), "");
    if (!pages.has(path)) {
      return Reply.text(404, "Not found");
    }
    var verb = exchange.getRequestMethod().toLowerCase(Locale.ROOT);
    var parameters =
        Stream.of(requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").split("&"))
            .map(pair -> pair.split("=", 2)[0])
            .collect(toSet());
    return accessControl
        .refusal(new AccessControl.Credentials(chain(exchange), token(exchange)), verb, path)
        .orElseGet(
            () -> pages.answer(verb, path, parameters, new String(body, StandardCharsets.UTF_8)));
  }

  private static String token(HttpExchange exchange) {
    var words =
        requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "")
            .split(" +", 2);
    return words.length == 2 && words[0].equalsIgnoreCase("Bearer") ? words[1].strip() : "";
  }

  private static List<X509Certificate> chain(HttpsExchange exchange) {
    try {
      return Stream.of(exchange.getSSLSession().getPeerCertificates())
          .map(X509Certificate.class::cast)
          .toList();
    } catch (SSLPeerUnverifiedException none) {
      return List.of();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
