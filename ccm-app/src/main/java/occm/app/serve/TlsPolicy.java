package occm.app.serve;

import static occm.app.flags.ServingFlags.TLS_CIPHER_SUITES;
import static occm.app.flags.ServingFlags.TLS_MIN_VERSION;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The port's protocol versions and cipher suites. */
final class TlsPolicy extends HttpsConfigurator {
  private static final Logger LOG = LoggerFactory.getLogger(TlsPolicy.class);

  private final SSLParameters parameters;

  TlsPolicy(FlagValues flags, KeyManager keys) {
    super(context(keys));
    parameters = getSSLContext().getDefaultSSLParameters();
    parameters.setProtocols(protocols(flags.get(TLS_MIN_VERSION)));
    parameters.setCipherSuites(
        suites(flags.get(TLS_CIPHER_SUITES), List.of(parameters.getCipherSuites())));
    parameters.setWantClientAuth(true);
  }

  @Override
  public void configure(HttpsParameters connection) {
    connection.setSSLParameters(parameters);
  }

  private static String[] protocols(String least) {
    return switch (least) {
      case "", "VersionTLS10", "VersionTLS11", "VersionTLS12" ->
          new String[] {"TLSv1.3", "TLSv1.2"};
      case "VersionTLS13" -> new String[] {"TLSv1.3"};
      default ->
          throw new FlagException(
              "The flag %s cannot be \"%s\".".formatted(TLS_MIN_VERSION, least),
              "It must be VersionTLS12 or VersionTLS13.");
    };
  }

  /** As in Go, the list does not restrict TLS 1.3, whose suites have no WITH in their names. */
  private static String[] suites(List<String> asked, List<String> safe) {
    var wanted =
        asked.stream().map(name -> name.endsWith("_POLY1305") ? name + "_SHA256" : name).toList();
    for (var name : wanted) {
      if (safe.contains(name)) {
        continue;
      }
      if (!name.matches(
          "TLS_(ECDHE_)?(RSA|ECDSA)_WITH_(RC4_128|3DES_EDE_CBC|AES_(128|256)_(CBC|GCM))_SHA(256|384)?")) {
        throw new FlagException(
            "The flag %s names the unknown suite %s.".formatted(TLS_CIPHER_SUITES, name),
            "Use IANA names, such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256.");
      }
      LOG.warn("The cipher suite {} is no longer safe, and is not offered", name);
    }
    return safe.stream()
        .filter(
            name ->
                !name.contains("_WITH_")
                    || (asked.isEmpty() ? isModern(name) : wanted.contains(name)))
        .toArray(String[]::new);
  }

  private static boolean isModern(String suite) {
    return suite.startsWith("TLS_ECDHE_") && !suite.contains("_CBC_");
  }

  private static SSLContext context(KeyManager keys) {
    try {
      var context = SSLContext.getInstance("TLS");
      context.init(new KeyManager[] {keys}, new TrustManager[] {new DeferredTrustManager()}, null);
      context.getServerSessionContext().setSessionCacheSize(64);
      return context;
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException("Every JDK has TLS", impossible);
    }
  }

  /**
   * Accepts any client chain in the handshake. {@link ClientCertificates} verifies it for each
   * request.
   */
  private static final class DeferredTrustManager implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {
      throw new UnsupportedOperationException();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
