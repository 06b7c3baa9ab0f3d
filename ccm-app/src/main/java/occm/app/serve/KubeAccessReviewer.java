package occm.app.serve;

import static occm.app.flags.ServingFlags.AUTHENTICATION_SKIP_LOOKUP;
import static occm.app.flags.ServingFlags.CLIENT_CA_FILE;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.core.kube.Fields;
import occm.core.kube.KubeClient;
import occm.core.kube.KubePath;
import occm.core.kube.KubeProblems;
import occm.openstack.config.TextFile;
import tools.jackson.databind.JsonNode;

/**
 * Asks the API server with TokenReviews and SubjectAccessReviews. Without a client for it, no
 * caller is identified or allowed.
 */
final class KubeAccessReviewer implements AccessReviewer {
  private final FlagValues flags;
  private final Optional<KubeClient> authentication;
  private final Optional<KubeClient> authorization;

  KubeAccessReviewer(
      FlagValues flags, Optional<KubeClient> authentication, Optional<KubeClient> authorization) {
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
                    () -> client.find(KubePath.of("", "kube-system", "configmaps").child(name))))
        .map(found -> found.at("/data/client-ca-file").asString(""))
        .orElse("");
  }

  @Override
  public Optional<Caller> holderOf(String token) {
    var reviews = KubePath.of("authentication.k8s.io", "", "tokenreviews");
    var review = Map.of("spec", Map.of("token", token));
    return authentication
        .map(client -> KubeProblems.call("review a token", () -> client.create(reviews, review)))
        .filter(answer -> answer.at("/status/authenticated").booleanValue(false))
        .map(answer -> caller(answer.at("/status/user")));
  }

  private static Caller caller(JsonNode user) {
    var extra = new TreeMap<String, List<String>>();
    user.path("extra").forEachEntry((key, values) -> extra.put(key, Fields.texts(values)));
    return new Caller(
        Fields.text(user, "username"),
        Fields.text(user, "uid"),
        Fields.texts(user.path("groups")),
        extra);
  }

  @Override
  public boolean allows(Caller caller, String verb, String path) {
    var reviews = KubePath.of("authorization.k8s.io", "", "subjectaccessreviews");
    var review =
        Map.of(
            "spec",
            Map.of(
                "user",
                caller.name(),
                "uid",
                caller.uid(),
                "groups",
                caller.groups(),
                "extra",
                caller.extra(),
                "nonResourceAttributes",
                Map.of("path", path, "verb", verb)));
    return authorization
        .map(
            client ->
                KubeProblems.call("review access to " + path, () -> client.create(reviews, review)))
        .filter(answer -> answer.at("/status/allowed").booleanValue(false))
        .isPresent();
  }
}
