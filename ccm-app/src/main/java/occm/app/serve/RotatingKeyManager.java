package occm.app.serve;

import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import occm.core.tls.Pem;
import occm.core.tls.PrivateKeys;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Presents the serving certificate, and a new one within a minute of its files changing. */
final class RotatingKeyManager extends X509ExtendedKeyManager {
  private static final Logger LOG = LoggerFactory.getLogger(RotatingKeyManager.class);

  private record Identity(KeyPairPem pem, List<X509Certificate> chain, PrivateKey key) {}

  private final Supplier<KeyPairPem> source;
  private final TokenBucket rereads;
  private volatile Identity identity;

  RotatingKeyManager(Supplier<KeyPairPem> source, Timekeeper time) {
    this.source = source;
    this.rereads = new TokenBucket(1.0 / 60, 1, time);
    this.identity = parse(source.get());
  }

  @Override
  public @Nullable String chooseEngineServerAlias(
      String keyType, Principal[] issuers, SSLEngine engine) {
    if (rereads.tryTake()) {
      reread();
    }
    return keyType.equals(identity.key().getAlgorithm()) ? "serving" : null;
  }

  private void reread() {
    try {
      var pem = source.get();
      if (!pem.equals(identity.pem())) {
        identity = parse(pem);
        LOG.info("Serving a new certificate");
      }
    } catch (ProblemException failure) {
      LOG.warn("Still serving the previous certificate", failure);
    }
  }

  private static Identity parse(KeyPairPem pem) {
    try {
      var chain =
          CertificateFactory.getInstance("X.509").generateCertificates(stream(pem.chain())).stream()
              .map(X509Certificate.class::cast)
              .toList();
      var key =
          PrivateKeys.matching(chain.getFirst().getPublicKey(), new Pem("The key", pem.key()));
      return new Identity(pem, chain, key);
    } catch (GeneralSecurityException | RuntimeException unusable) {
      throw new ProblemException(
          Reason.INVALID_SERVING_CERTIFICATE,
          "The serving certificate and its key are not a matching pair in PEM.",
          "Check --tls-cert-file and --tls-private-key-file. The key must not be encrypted.");
    }
  }

  private static ByteArrayInputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public X509Certificate[] getCertificateChain(String alias) {
    return identity.chain().toArray(X509Certificate[]::new);
  }

  @Override
  public PrivateKey getPrivateKey(String alias) {
    return identity.key();
  }

  // A TLS server never calls the methods below.

  @Override
  public String @Nullable [] getClientAliases(String keyType, Principal[] issuers) {
    return null;
  }

  @Override
  public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
    return null;
  }

  @Override
  public String @Nullable [] getServerAliases(String keyType, Principal[] issuers) {
    return null;
  }

  @Override
  public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
    return null;
  }
}
