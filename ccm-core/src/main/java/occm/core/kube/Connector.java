package occm.core.kube;

import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import occm.core.kubeconfig.ClientConfig;
import occm.core.kubeconfig.ClientConfig.Server;
import occm.core.kubeconfig.Credentials;
import occm.core.kubeconfig.KubeconfigException;
import occm.core.net.Ip;
import occm.core.problem.ProblemException;
import occm.core.tls.TlsContexts;
import occm.core.tls.TlsException;
import occm.core.tls.TlsSettings;
import occm.core.tls.TlsSettings.ClientCertificate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the HTTP client for one server and client certificate. When a certificate is renewed it
 * makes a new one, since open connections would go on presenting the old certificate.
 */
final class Connector {
  private static final Logger LOG = LoggerFactory.getLogger(Connector.class);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private final Server server;
  private final Supplier<Optional<ClientCertificate>> certificate;
  private TlsSettings settings;
  private HttpClient client;
  private String lastWarning = "";

  Connector(Server server, Supplier<Optional<ClientCertificate>> certificate) {
    this.server = server;
    this.certificate = certificate;
    this.settings = new TlsSettings(server.trust().get(), certificate.get());
    this.client = connect(settings);
  }

  /** A renewal writes two files, so a pair that is unusable for now leaves the last one in use. */
  synchronized HttpClient current(Optional<ClientCertificate> fromPlugin) {
    try {
      var latest = new TlsSettings(server.trust().get(), fromPlugin.or(certificate));
      if (!latest.equals(settings)) {
        // The old client is not closed: it finishes its requests, and is then garbage.
        client = connect(latest);
        settings = latest;
        LOG.info("Using new certificates for the API server");
      }
      lastWarning = "";
    } catch (ProblemException unusable) {
      if (!lastWarning.equals(unusable.problem().cause())) {
        lastWarning = unusable.problem().cause();
        LOG.warn("Still using the previous certificates for the API server", unusable);
      }
    }
    return client;
  }

  Optional<String> proxyAuthorization() {
    return server.proxy().flatMap(ClientConfig.Proxy::login).map(Credentials::basic);
  }

  private HttpClient connect(TlsSettings tls) {
    // A request may go to one of the server's addresses, so the server's name is fixed here.
    var name = server.tlsName().orElse(server.url().getHost()).replaceAll("^\\[|[\\].]$", "");
    var parameters = new SSLParameters();
    if (Ip.parse(name).isEmpty()) {
      parameters.setServerNames(List.of(new SNIHostName(name)));
    }
    return HttpClient.newBuilder()
        // With HTTP/1.1 a timeout closes the dead connection. HTTP/2 would go on using it.
        .version(HttpClient.Version.HTTP_1_1)
        .followRedirects(HttpClient.Redirect.NORMAL)
        .connectTimeout(CONNECT_TIMEOUT)
        .executor(Executors.newVirtualThreadPerTaskExecutor())
        .proxy(
            server
                .proxy()
                .map(
                    proxy ->
                        ProxySelector.of(
                            InetSocketAddress.createUnresolved(proxy.host(), proxy.port())))
                .orElse(HttpClient.Builder.NO_PROXY))
        .sslContext(new NamedPeerContext(contextOf(tls), name))
        .sslParameters(parameters)
        .build();
  }

  private SSLContext contextOf(TlsSettings tls) {
    try {
      return TlsContexts.of(tls);
    } catch (TlsException unusable) {
      throw new KubeconfigException(
          "The certificates or the key for %s cannot be used: %s"
              .formatted(server.url(), unusable.problem().cause()),
          unusable.problem().fix());
    }
  }
}
