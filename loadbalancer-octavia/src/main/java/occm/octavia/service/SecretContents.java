package occm.octavia.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occm.core.model.ClusterView;
import occm.core.model.SecretRead;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.tls.CertificateBundle;
import occm.core.tls.TlsException;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.tls.SecretContent;
import occm.octavia.model.tls.SecretUse;

/** Reads the Secrets that a Service's listeners name. */
final class SecretContents {
  private static final String TLS_TYPE = "kubernetes.io/tls";

  private SecretContents() {}

  /** With no listeners, the Service's Secrets are no longer followed. */
  static Map<SecretUse, SecretContent> of(
      ServiceName service, List<ListenerSpec> listeners, ClusterView cluster) {
    var uses =
        listeners.stream()
            .flatMap(one -> one.handling().references())
            .flatMap(one -> SecretUse.of(one).stream())
            .distinct()
            .toList();
    var reads = cluster.secrets(service, uses.stream().map(SecretUse::name).collect(toSet()));
    var contents = new LinkedHashMap<SecretUse, SecretContent>();
    uses.forEach(use -> contents.put(use, of(use, requireNonNull(reads.get(use.name())))));
    return contents;
  }

  static SecretContent of(SecretUse use, SecretRead read) {
    return switch (read) {
      case SecretRead.Unreadable(var why) -> new SecretContent.Unusable(why);
      case SecretRead.Missing _ ->
          unusable(
              Reason.SECRET_NOT_FOUND,
              "Secret " + use.name() + " does not exist.",
              "Create it in the Service's namespace, or wait for cert-manager to issue it.");
      case SecretRead.Found found
          when use.kind() == SecretUse.Kind.TLS && !found.type().equals(TLS_TYPE) ->
          unusable(
              Reason.CERTIFICATE_UNUSABLE,
              "Secret %s is not of the type %s.".formatted(use.name(), TLS_TYPE),
              "Create it with kubectl create secret tls.");
      case SecretRead.Found found -> {
        try {
          yield new SecretContent.Usable(
              use.kind() == SecretUse.Kind.TLS
                  ? CertificateBundle.ofServer(found.certificate(), found.key())
                  : CertificateBundle.ofAuthorities(found.authority()));
        } catch (TlsException bad) {
          yield unusable(Reason.CERTIFICATE_UNUSABLE, bad.problem().cause(), bad.problem().fix());
        }
      }
    };
  }

  private static SecretContent unusable(Reason reason, String cause, String fix) {
    return new SecretContent.Unusable(new Problem(reason, cause, fix));
  }
}
