package occm.sim;

import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.rest.Json.text;

import occm.sim.barbican.Barbican;
import occm.sim.barbican.SampleCertificate;
import tools.jackson.databind.JsonNode;

/** Stores certificates in Barbican for the standard project. Each method returns the reference. */
public final class Certificates {
  private final Client tenant;

  Certificates(Client tenant) {
    this.tenant = tenant;
  }

  /** A secret that Octavia accepts. */
  public String pkcs12() {
    return store(SampleCertificate.INSTANCE.pkcs12Secret());
  }

  /** A secret that Octavia refuses. */
  public String pem() {
    return store(SampleCertificate.INSTANCE.pemSecret());
  }

  /** A container of two PEM secrets, which Octavia accepts. */
  public String container() {
    var sample = SampleCertificate.INSTANCE;
    var container =
        SampleCertificate.container(store(sample.certificateSecret()), store(sample.keySecret()));
    return text(tenant.post(KEY_MANAGER, "containers", container), "container_ref");
  }

  /** Barbican deletes a secret or container even while a listener uses it. */
  public void delete(String reference) {
    tenant.delete(KEY_MANAGER, Barbican.path(reference));
  }

  private String store(JsonNode secret) {
    return text(tenant.post(KEY_MANAGER, "secrets", secret), "secret_ref");
  }
}
