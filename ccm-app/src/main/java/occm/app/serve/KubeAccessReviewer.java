package occm.app.serve;

import static java.util.Objects.requireNonNullElse;
import static occm.app.flags.ServingFlags.AUTHENTICATION_SKIP_LOOKUP;
import static occm.app.flags.ServingFlags.CLIENT_CA_FILE;

import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.Optional;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.core.kube.KubeProblems;
import occm.openstack.config.TextFile;

/**
 * Asks the API server with TokenReviews and SubjectAccessReviews. Without a client for it, no
 * caller is identified or allowed.
 */
final class KubeAccessReviewer implements AccessReviewer {
  private final FlagValues flags;
  private final Optional<KubernetesClient> authentication;
  private final Optional<KubernetesClient> authorization;

  KubeAccessReviewer(
      FlagValues flags,
      Optional<KubernetesClient> authentication,
      Optional<KubernetesClient> authorization) {
    this.flags = flags;
    this.authentication = authentication;
    this.authorization = authorization;
    if (!flags.get(CLIENT_CA_FILE).isEmpty()
        && !ClientCertificates.holdsAuthorities(clientAuthorities())) {
      throw new FlagException(
          "The file %s holds no certificate.".formatted(flags.get(CLIENT_CA_FILE)),
          "Give %s a PEM file of authorities.".formatted(CLIENT_CA_FILE));
    }
  }

  @Override
  public String clientAuthorities() {
    if (!flags.get(CLIENT_CA_FILE).isEmpty()) {
      return TextFile.read(Path.of(flags.get(CLIENT_CA_FILE)), CLIENT_CA_FILE.toString()).text();
    }
    var name = "extension-apiserver-authentication";
    return authentication
        .filter(_ -> !flags.get(AUTHENTICATION_SKIP_LOOKUP))
        .flatMap(
            client ->
                KubeProblems.call(
                    "read ConfigMap kube-system/" + name,
                    () ->
                        Optional.ofNullable(
                            client.configMaps().inNamespace("kube-system").withName(name).get())))
        .map(found -> found.getData().get("client-ca-file"))
        .orElse("");
  }

  @Override
  public Optional<Caller> holderOf(String token) {
    var review = new TokenReviewBuilder().withNewSpec().withToken(token).endSpec().build();
    return authentication
        .map(
            client ->
                KubeProblems.call("review a token", () -> client.tokenReviews().create(review))
                    .getStatus())
        .filter(status -> Boolean.TRUE.equals(status.getAuthenticated()))
        .map(status -> status.getUser())
        .map(
            user ->
                new Caller(
                    user.getUsername(),
                    requireNonNullElse(user.getUid(), ""),
                    user.getGroups(),
                    user.getExtra()));
  }

  @Override
  public boolean allows(Caller caller, String verb, String path) {
    var review =
        new SubjectAccessReviewBuilder()
            .withNewSpec()
            .withUser(caller.name())
            .withUid(caller.uid())
            .withGroups(caller.groups())
            .withExtra(caller.extra())
            .withNewNonResourceAttributes(path, verb)
            .endSpec()
            .build();
    return authorization
        .map(
            client ->
                KubeProblems.call(
                    "review access to " + path,
                    () -> client.authorization().v1().subjectAccessReview().create(review)))
        .filter(answer -> Boolean.TRUE.equals(answer.getStatus().getAllowed()))
        .isPresent();
  }
}
