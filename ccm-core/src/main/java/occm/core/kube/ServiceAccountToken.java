package occm.core.kube;

import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/** Signs requests with a short-lived token of one ServiceAccount in kube-system. */
final class ServiceAccountToken implements Interceptor {
  private static final String NAMESPACE = "kube-system";
  private static final Duration LIFETIME = Duration.ofHours(1);

  private record Token(String secret, Duration renewAt) {
    @Override
    public String toString() {
      return "Token";
    }
  }

  private final KubernetesClient issuer;
  private final String account;
  private final Timekeeper time;
  private final ReentrantLock renewal = new ReentrantLock();
  private volatile @Nullable Token token;

  ServiceAccountToken(KubernetesClient issuer, String account, Timekeeper time) {
    this.issuer = issuer;
    this.account = account;
    this.time = time;
  }

  @Override
  public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
    builder.setHeader("Authorization", "Bearer " + current().secret());
  }

  @Override
  public CompletableFuture<Boolean> afterFailure(
      BasicBuilder builder, HttpResponse<?> response, RequestTags tags) {
    if (response.code() == 401) {
      // The account was deleted or the signing key changed. The caller's retry gets a new token.
      token = null;
    }
    return CompletableFuture.completedFuture(false);
  }

  private Token current() {
    renewal.lock();
    try {
      var known = token;
      if (known == null || time.elapsed().compareTo(known.renewAt()) >= 0) {
        known = issue();
        token = known;
      }
      return known;
    } finally {
      renewal.unlock();
    }
  }

  private Token issue() {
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
    return new Token(
        granted.getStatus().getToken(), time.elapsed().plus(lifetime.multipliedBy(4).dividedBy(5)));
  }
}
