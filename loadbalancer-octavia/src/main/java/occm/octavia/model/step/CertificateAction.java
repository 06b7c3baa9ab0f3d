package occm.octavia.model.step;

import occm.core.tls.CertificateBundle;
import occm.octavia.model.step.Action.Impact;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.model.tls.SecretUse;

/** A write to Barbican. */
public sealed interface CertificateAction extends Action {
  /** Steps that need the reference are planned again once the copy exists. */
  record Store(String name, SecretUse use, CertificateBundle bundle) implements CertificateAction {}

  record Delete(StoredCertificate stored) implements CertificateAction {}

  @Override
  default Summary summary() {
    return switch (this) {
      case Store(_, var use, var bundle) ->
          new Summary(
              Verb.CREATE,
              "certificate",
              "store Secret %s in Barbican, valid until %s".formatted(use.name(), bundle.expiry()),
              Impact.NONE);
      case Delete(var stored) ->
          new Summary(
              Verb.DELETE,
              "certificate",
              "delete the unused copy %s of Secret %s".formatted(stored.id(), stored.use().name()),
              Impact.NONE);
    };
  }
}
