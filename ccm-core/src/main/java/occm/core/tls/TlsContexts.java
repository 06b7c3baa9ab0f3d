package occm.core.tls;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import occm.core.tls.TlsSettings.ClientCertificate;
import occm.core.tls.TlsSettings.Trust;

/** Builds a TLS context for one client, so that no setting leaks to another. */
public final class TlsContexts {
  private static final char[] NO_PASSWORD = {};

  private TlsContexts() {}

  /** Throws a {@link TlsException} if a certificate or the key is unusable. */
  public static SSLContext of(TlsSettings settings) {
    try {
      var context = SSLContext.getInstance("TLS");
      var keys =
          settings.client().isPresent() ? keyManagers(settings.client().get()) : new KeyManager[0];
      context.init(keys, trustManagers(settings.trust()), null);
      return context;
    } catch (GeneralSecurityException | IOException failure) {
      throw new TlsException(
          "TLS cannot be set up: " + failure.getMessage() + ".",
          "Check the certificate authority, the client certificate and its key.");
    }
  }

  private static TrustManager[] trustManagers(Trust trust)
      throws GeneralSecurityException, IOException {
    return switch (trust) {
      case Trust.Anyone _ -> new TrustManager[] {new InsecureTrustManager()};
      case Trust.Authorities(var bundle) -> trusting(bundle.requireCertificates());
      case Trust.SystemRoots(var files) ->
          trusting(
              files.stream().flatMap(file -> file.certificates().stream()).distinct().toList());
    };
  }

  private static TrustManager[] trusting(List<X509Certificate> roots)
      throws GeneralSecurityException, IOException {
    var store = emptyStore();
    for (var root : roots) {
      store.setCertificateEntry("root-" + store.size(), root);
    }
    var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(roots.isEmpty() ? null : store);
    return factory.getTrustManagers();
  }

  private static KeyManager[] keyManagers(ClientCertificate client)
      throws GeneralSecurityException, IOException {
    var chain = client.chain().requireCertificates();
    var key = PrivateKeys.matching(chain.getFirst().getPublicKey(), client.key());
    var store = emptyStore();
    store.setKeyEntry("client", key, NO_PASSWORD, chain.toArray(X509Certificate[]::new));
    var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, NO_PASSWORD);
    return factory.getKeyManagers();
  }

  /** Unlike PKCS #12, this type takes a chain in any order and spends no time on key derivation. */
  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    var store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }
}
