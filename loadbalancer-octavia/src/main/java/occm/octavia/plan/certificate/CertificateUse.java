package occm.octavia.plan.certificate;

import java.util.ArrayList;
import java.util.List;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Listener;

/**
 * A reference to Barbican in a listener or its pool.
 *
 * @param resourceId the ID of the listener or pool; empty in a spec
 */
public record CertificateUse(Field field, String reference, String resourceId) {
  /** The field that holds the reference, by its names in Octavia and in the annotations. */
  public enum Field {
    DEFAULT("default_tls_container_ref", "default-tls-container-ref"),
    SNI("sni_container_refs", "sni-container-refs"),
    CLIENT_CA("client_ca_tls_container_ref", "client-ca-secret"),
    BACKEND_CA("ca_tls_container_ref", "backend-ca-ref");

    public final String inOctavia;
    public final String setting;

    Field(String inOctavia, String setting) {
      this.inOctavia = inOctavia;
      this.setting = setting;
    }
  }

  /** Whether the listener presents this certificate, as against trusting it. */
  boolean isOfServer() {
    return field == Field.DEFAULT || field == Field.SNI;
  }

  /** Without the Secrets, whose copies are the controller's to provide. */
  public static List<CertificateUse> of(ListenerSpec spec) {
    var handling = spec.handling();
    var tls = handling.tls();
    return of(
            tls.certificate(), tls.sniCertificates(), tls.clientCa(), "", handling.backendCa(), "")
        .stream()
        .filter(use -> SecretUse.of(use.reference()).isEmpty())
        .toList();
  }

  public static List<CertificateUse> of(Listener listener, Claim claim) {
    var ca = claim.poolOf(listener).map(found -> found.pool().caTlsContainerRef()).orElse("");
    var sni = listener.sniContainerRefs();
    return of(
        listener.defaultTlsContainerRef(),
        sni,
        listener.clientCaTlsContainerRef(),
        listener.id(),
        ca,
        listener.defaultPoolId());
  }

  private static List<CertificateUse> of(
      String certificate,
      List<String> sni,
      String clientCa,
      String listenerId,
      String ca,
      String poolId) {
    var all = new ArrayList<>(List.of(new CertificateUse(Field.DEFAULT, certificate, listenerId)));
    sni.forEach(reference -> all.add(new CertificateUse(Field.SNI, reference, listenerId)));
    all.add(new CertificateUse(Field.CLIENT_CA, clientCa, listenerId));
    all.add(new CertificateUse(Field.BACKEND_CA, ca, poolId));
    return all.stream().filter(use -> !use.reference().isEmpty()).toList();
  }
}
