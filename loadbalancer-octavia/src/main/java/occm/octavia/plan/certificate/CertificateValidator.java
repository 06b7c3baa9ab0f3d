package occm.octavia.plan.certificate;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.barbican.Barbican;

/**
 * Checks the certificates that a spec names. {@link CertificateGuard} checks certificates already
 * in use, unless their load balancer is about to be rebuilt.
 */
public record CertificateValidator(PlanInput input) {
  public List<Problem> errors() {
    var inUse =
        input.staying().stream()
            .flatMap(
                claim ->
                    claim.listeners().stream()
                        .flatMap(listener -> CertificateUse.of(listener, claim).stream()))
            .map(use -> List.of(use.field(), use.reference()))
            .toList();
    return input.listeners().stream()
        .filter(_ -> input.settings().checkCertificates())
        .flatMap(listener -> CertificateUse.of(listener).stream())
        .distinct()
        .filter(use -> !inUse.contains(List.of(use.field(), use.reference())))
        .flatMap(use -> check(use).stream())
        .toList();
  }

  private Optional<Problem> check(CertificateUse use) {
    boolean authority =
        use.field() == CertificateUse.Field.BACKEND_CA
            || use.field() == CertificateUse.Field.CLIENT_CA;
    var cause =
        "%s %s \"%s\""
            .formatted(
                use.field().setting,
                use.field() == CertificateUse.Field.SNI ? "has" : "is",
                Printable.line(use.reference(), 200));
    var reference =
        Barbican.Reference.parse(use.reference())
            .filter(found -> !authority || found.collection().equals("secrets"));
    if (reference.isEmpty()) {
      return Optional.of(
          new Problem(
              Reason.INVALID_SETTING,
              cause + ".",
              "It must end in " + (authority ? "" : "containers/<ID> or ") + "secrets/<ID>."));
    }
    var found = input.ask(new Lookup.CertificateState(reference.get(), !authority));
    if (StoredCertificate.isName(found.name())) {
      return Optional.of(
          new Problem(
              Reason.CERTIFICATE_UNAVAILABLE,
              cause + ", which is the copy of another Service's Secret.",
              "Name a Secret of this namespace in tls-secrets, or store a certificate of your own."));
    }
    return switch (found.state()) {
      case USABLE -> Optional.empty();
      case WRONG_FORMAT ->
          Optional.of(
              new Problem(
                  Reason.CERTIFICATE_UNUSABLE,
                  cause + ", which Octavia would refuse. " + found.detail(),
                  "Store the certificate and its key as one PKCS12 secret without a passphrase, and use that secret's reference."));
      case MISSING, FORBIDDEN, UNREACHABLE ->
          Optional.of(
              new Problem(
                  Reason.CERTIFICATE_UNAVAILABLE,
                  cause + ", which could not be read: " + found.detail(),
                  "Check the reference, or set container-store = external if it is not Barbican's."));
    };
  }
}
