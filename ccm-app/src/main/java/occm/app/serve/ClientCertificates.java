package occm.app.serve;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.naming.NamingException;
import javax.naming.ldap.LdapName;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * Identifies the holder of a client certificate: the common name is the user, and the organisations
 * are the groups.
 */
final class ClientCertificates {
  private ClientCertificates() {}

  /** Empty unless one of the CAs, given as PEM, signed the chain for client authentication. */
  static Optional<Caller> identify(List<X509Certificate> chain, String authorities) {
    try {
      var trust = trustIn(authorities);
      if (trust.isEmpty()) {
        return Optional.empty();
      }
      trust.get().checkClientTrusted(chain.toArray(X509Certificate[]::new), "UNKNOWN");
      // The JDK does not check the dates of a certificate that is itself a trusted CA.
      chain.getFirst().checkValidity();
      var subject = new LdapName(chain.getFirst().getSubjectX500Principal().getName());
      var groups = values(subject, "O");
      groups.add("system:authenticated");
      return values(subject, "CN").stream()
          .reduce((_, last) -> last)
          .map(name -> new Caller(name, "", List.copyOf(groups), Map.of()));
    } catch (GeneralSecurityException | IOException | NamingException refused) {
      return Optional.empty();
    }
  }

  static boolean holdsAuthorities(String pem) {
    try {
      return trustIn(pem).isPresent();
    } catch (GeneralSecurityException | IOException malformed) {
      return false;
    }
  }

  private static Optional<X509TrustManager> trustIn(String pem)
      throws GeneralSecurityException, IOException {
    var store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    var text = new ByteArrayInputStream(pem.getBytes(StandardCharsets.UTF_8));
    for (var reviewer : CertificateFactory.getInstance("X.509").generateCertificates(text)) {
      store.setCertificateEntry("ca" + store.size(), reviewer);
    }
    if (store.size() == 0) {
      return Optional.empty();
    }
    var factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return Optional.of((X509TrustManager) factory.getTrustManagers()[0]);
  }

  /** Go puts several organisations into one component of the name. */
  private static List<String> values(LdapName subject, String type) throws NamingException {
    var values = new ArrayList<String>();
    for (var component : subject.getRdns()) {
      var attribute = component.toAttributes().get(type);
      for (int i = 0; attribute != null && i < attribute.size(); i++) {
        values.add(attribute.get(i).toString());
      }
    }
    return values;
  }
}
