package occm.octavia.plan.certificate;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.tls.CertificateBundle;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.model.tls.SecretContent;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;

/** An owner's copies of its Secrets in Barbican, and the one that each Secret is served from. */
public record Copies(PlanInput input) {
  /**
   * The reference for a {@link SecretUse#standIn}. A Secret that has no copy yet keeps its
   * stand-in, and so does any other text.
   */
  public String referenceOf(String text) {
    return SecretUse.of(text).flatMap(this::chosen).map(StoredCertificate::reference).orElse(text);
  }

  public Handling resolved(Handling handling) {
    return handling.withReferences(this::referenceOf);
  }

  /** Barbican is not asked in a cluster without Secrets. */
  Barbican.Listing listing() {
    boolean used =
        input.settings().tlsSecrets()
            || input.listeners().stream()
                .flatMap(one -> one.handling().references())
                .anyMatch(one -> SecretUse.of(one).isPresent());
    return used
        ? input.ask(new Lookup.StoredCertificates(StoredCertificate.prefixOf(input.names())))
        : new Barbican.Listing(List.of(), Certificate.USABLE);
  }

  List<StoredCertificate> all() {
    return StoredCertificate.among(listing());
  }

  /**
   * The copy of what the Secret holds, or of what it last held if that is not usable. Of twins, the
   * one in use.
   */
  Optional<StoredCertificate> chosen(SecretUse use) {
    var digest = bundleOf(use).map(CertificateBundle::digest);
    return all().stream()
        .filter(one -> one.isOf(use) && digest.map(one.digest()::equals).orElse(true))
        .min(
            comparing((StoredCertificate one) -> !isInUse(one))
                .thenComparing(StoredCertificate::expiry, Comparator.reverseOrder()));
  }

  Optional<CertificateBundle> bundleOf(SecretUse use) {
    return input.request().secrets().get(use) instanceof SecretContent.Usable(var bundle)
            && whyUnusable(use).isEmpty()
        ? Optional.of(bundle)
        : Optional.empty();
  }

  /** Empty also for a Secret that the spec does not name. */
  Optional<Problem> whyUnusable(SecretUse use) {
    return switch (input.request().secrets().get(use)) {
      case null -> Optional.empty();
      case SecretContent.Unusable(var why) -> Optional.of(why);
      case SecretContent.Usable(var bundle) ->
          bundle.expiry().isAfter(input.ask(new Lookup.Now()))
              ? Optional.empty()
              : Optional.of(
                  new Problem(
                      Reason.CERTIFICATE_EXPIRED,
                      "The certificate in Secret %s expired at %s."
                          .formatted(use.name(), bundle.expiry()),
                      "Renew it. With cert-manager, describe the Certificate to see why it was not."));
    };
  }

  boolean isInUse(StoredCertificate copy) {
    return input.claims().all().stream()
        .flatMap(claim -> claim.observed().references())
        .anyMatch(copy::isAt);
  }

  /** Those that a listener or a pool has. */
  public List<StoredCertificate> serving() {
    return all().stream().filter(this::isInUse).toList();
  }
}
