package occm.core.kube;

import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.kubeconfig.CachedCredentials.Issued;
import occm.core.kubeconfig.Credentials;
import occm.core.problem.ProblemException;

/** Gets short-lived tokens of one ServiceAccount in kube-system. */
record ServiceAccountToken(KubernetesClient issuer, String account) implements Supplier<Issued> {
  private static final String NAMESPACE = "kube-system";
  private static final Duration LIFETIME = Duration.ofHours(1);

  @Override
  public Issued get() {
    var name = NAMESPACE + "/" + account;
    var accounts = issuer.serviceAccounts().inNamespace(NAMESPACE);
    if (KubeProblems.call("read ServiceAccount " + name, accounts.withName(account)::get) == null) {
      var missing = new ServiceAccountBuilder().withNewMetadata().withName(account).endMetadata();
      try {
        accounts.resource(missing.build()).create();
      } catch (KubernetesClientException failure) {
        if (failure.getCode() != 409) {
          throw new ProblemException(KubeProblems.of("create ServiceAccount " + name, failure));
        }
      }
    }
    var request =
        new TokenRequestBuilder()
            .withNewSpec()
            .withExpirationSeconds(LIFETIME.toSeconds())
            .endSpec();
    var granted =
        KubeProblems.call(
            "get a token for ServiceAccount " + name,
            () -> accounts.withName(account).tokenRequest(request.build()));
    // The API server may shorten the lifetime.
    var lifetime = Duration.ofSeconds(granted.getSpec().getExpirationSeconds());
    return new Issued(
        Credentials.bearer(granted.getStatus().getToken()),
        Optional.of(lifetime.multipliedBy(4).dividedBy(5)));
  }
}
