package occm.core.kube;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.TrustManagerFactory;

/** Trusts only the cluster's CA. fabric8 would add every public CA. */
final class KubeTls {
  private KubeTls() {}

  static HttpClient.Builder builder(HttpClient.Factory factory, Config config)
      throws IOException, GeneralSecurityException {
    if (config.getCaCertData() == null && config.getCaCertFile() == null) {
      return factory.newBuilder(config);
    }
    var authorities = KeyStore.getInstance("PKCS12");
    authorities.load(null, null);
    var pem =
        CertUtils.getInputStreamFromDataOrFile(config.getCaCertData(), config.getCaCertFile());
    for (var authority : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
      authorities.setCertificateEntry("ca" + authorities.size(), authority);
    }
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(authorities);
    return factory
        .newBuilder(config)
        .sslContext(SSLUtils.keyManagers(config), trust.getTrustManagers());
  }
}
