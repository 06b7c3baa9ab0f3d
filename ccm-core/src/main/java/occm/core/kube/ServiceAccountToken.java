package occm.core.kube;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.kubeconfig.CachedCredentials.Issued;
import occm.core.kubeconfig.Credentials;
import occm.core.problem.ProblemException;

/** Gets short-lived tokens of one ServiceAccount in kube-system. */
record ServiceAccountToken(KubeClient issuer, String account) implements Supplier<Issued> {
  private static final String NAMESPACE = "kube-system";
  private static final Duration LIFETIME = Duration.ofHours(1);

  @Override
  public Issued get() {
    var name = NAMESPACE + "/" + account;
    var accounts = KubePath.of("", NAMESPACE, "serviceaccounts");
    if (KubeProblems.call("read ServiceAccount " + name, () -> issuer.find(accounts.child(account)))
        .isEmpty()) {
      try {
        issuer.create(accounts, Map.of("metadata", Map.of("name", account)));
      } catch (KubeException failure) {
        if (failure.code() != 409) {
          throw new ProblemException(KubeProblems.of("create ServiceAccount " + name, failure));
        }
      }
    }
    var request = Map.of("spec", Map.of("expirationSeconds", LIFETIME.toSeconds()));
    var granted =
        KubeProblems.call(
            "get a token for ServiceAccount " + name,
            () -> issuer.create(accounts.child(account).child("token"), request));
    // The API server may shorten the lifetime.
    var lifetime = Duration.ofSeconds(granted.at("/spec/expirationSeconds").asLong(0));
    return new Issued(
        Credentials.bearer(granted.at("/status/token").asString("")),
        Optional.of(lifetime.multipliedBy(4).dividedBy(5)));
  }
}
