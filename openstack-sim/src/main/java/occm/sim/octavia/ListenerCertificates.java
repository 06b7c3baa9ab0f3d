package occm.sim.octavia;

import static occm.sim.http.Service.KEY_MANAGER;

import java.util.List;
import java.util.stream.Stream;
import occm.sim.barbican.Barbican;
import occm.sim.barbican.CertificateState;
import occm.sim.model.Settings;
import occm.sim.rest.ApiError;
import occm.sim.rest.Json;
import tools.jackson.databind.JsonNode;

/** What Octavia makes of the certificates that listeners refer to. */
final class ListenerCertificates {

  private final Settings settings;
  private final Barbican barbican;

  ListenerCertificates(Settings settings, Barbican barbican) {
    this.settings = settings;
    this.barbican = barbican;
  }

  /** Refuses a request that names a certificate which Octavia cannot load. */
  void check(JsonNode request, Resource balancer) {
    references(request).forEach(reference -> check(reference, balancer));
    checkAuthority(Json.text(request, "client_ca_tls_container_ref"), balancer);
  }

  /** The same for the authority that a pool's members must be signed by, which is a PEM secret. */
  void checkAuthority(JsonNode pool, Resource balancer) {
    checkAuthority(Json.text(pool, "ca_tls_container_ref"), balancer);
  }

  private void checkAuthority(String reference, Resource balancer) {
    if (reference.isEmpty()
        || !settings.inCatalog(KEY_MANAGER)
        || barbican.holdsPemCertificate(reference, balancer.projectId())) {
      return;
    }
    throw load(reference, balancer) == CertificateState.UNAVAILABLE
        ? new ApiError(400, "Could not retrieve certificate: " + reference)
        : OctaviaValidation.invalid(
            "The client authentication CA certificate is invalid. It must be a valid x509 PEM format certificate.");
  }

  static List<String> references(JsonNode listener) {
    return Stream.concat(
            Stream.of(Json.text(listener, "default_tls_container_ref")),
            Json.strings(listener, "sni_container_refs").stream())
        .filter(reference -> !reference.isEmpty())
        .toList();
  }

  private void check(String reference, Resource balancer) {
    switch (load(reference, balancer)) {
      case USABLE -> {}
      case NOT_PKCS12 ->
          throw new ApiError(
              400,
              "The PKCS12 bundle is unreadable. Please check the PKCS12 bundle validity. In addition, make sure it does not require a pass phrase. Error: Could not deserialize PKCS12 data");
      case UNAVAILABLE ->
          throw new ApiError(400, "Could not retrieve certificate: ['" + reference + "']");
    }
  }

  /**
   * Whether the worker dies on this write and leaves the load balancer pending. For most writes it
   * loads the certificates of all listeners before it starts the flow that would report a failure.
   */
  boolean stopWorker(Resource balancer, Kind kind, String status) {
    boolean loadsAll =
        switch (kind) {
          case BALANCER -> false;
          case LISTENER -> status.equals("PENDING_CREATE");
          case POOL, MEMBER, MONITOR -> true;
        };
    return loadsAll && balancer.children(Kind.LISTENER).stream().anyMatch(this::isMissing);
  }

  boolean isMissing(Resource listener) {
    return references(listener.fields).stream()
        .anyMatch(reference -> load(reference, listener.balancer()) != CertificateState.USABLE);
  }

  private CertificateState load(String reference, Resource balancer) {
    // A cloud without Barbican keeps its certificates somewhere that is not simulated.
    return !settings.inCatalog(KEY_MANAGER)
        ? CertificateState.USABLE
        : barbican.certificate(reference, balancer.projectId());
  }
}
