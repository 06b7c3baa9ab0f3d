package occm.core.kube;

import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.ProblemException;

/**
 * Finds the API server and the credentials for it. {@code KUBECONFIG} and {@code ~/.kube} are never
 * read, so the controller cannot act on the wrong cluster by accident.
 */
public final class KubeConfigs {
  private static final Path SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
  private static final String REASON = "InvalidKubeconfig";

  private KubeConfigs() {}

  /**
   * Uses {@code --kubeconfig} and {@code --master}. With neither, uses the Pod's ServiceAccount.
   */
  public static Config resolve(String kubeconfig, String master, Map<String, String> environment) {
    if (kubeconfig.isEmpty() && master.isEmpty()) {
      return inCluster(environment)
          .orElseThrow(
              () ->
                  new ProblemException(
                      REASON,
                      "No API server is known: this is not a Pod with a service account token.",
                      "Pass --kubeconfig; the variable KUBECONFIG is not read."));
    }
    return kubeconfig.isEmpty()
        ? at(Config.empty(), master)
        : fromFile(Path.of(kubeconfig), master);
  }

  public static Optional<Config> inCluster(Map<String, String> environment) {
    return inCluster(environment, SERVICE_ACCOUNT);
  }

  static Optional<Config> inCluster(Map<String, String> environment, Path serviceAccount) {
    var host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
    var port = environment.getOrDefault("KUBERNETES_SERVICE_PORT", "");
    var token = serviceAccount.resolve("token");
    if (host.isEmpty() || port.isEmpty() || !Files.exists(token)) {
      return Optional.empty();
    }
    var config = Config.empty();
    config.setCaCertFile(serviceAccount.resolve("ca.crt").toString());
    readTokenFrom(token, config);
    return Optional.of(at(config, (host.contains(":") ? "[" + host + "]" : host) + ":" + port));
  }

  private static Config fromFile(Path file, String master) {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new ProblemException(
          REASON,
          "The kubeconfig %s is missing or cannot be read.".formatted(file),
          "Check the path and its permissions.");
    }
    var config = Config.empty();
    // Replaces fabric8's default URL, which could reach a cluster that was never named.
    config.setMasterUrl("https://unset.invalid/");
    var unset = config.getMasterUrl();
    try {
      var parsed = KubeConfigUtils.parseConfig(file.toAbsolutePath().toFile());
      // Given no scheme, fabric8 would probe the server and might settle for plain HTTP.
      parsed.getClusters().stream()
          .map(NamedCluster::getCluster)
          .filter(cluster -> cluster != null && cluster.getServer() != null)
          .forEach(cluster -> cluster.setServer(withScheme(cluster.getServer())));
      KubeConfigUtils.merge(config, null, parsed);
      tokenFile(parsed.getUsers(), config)
          .ifPresent(name -> readTokenFrom(file.toAbsolutePath().resolveSibling(name), config));
    } catch (RuntimeException malformed) {
      // Do not pass on the parser's message: it quotes the file, which holds private keys.
      throw new ProblemException(
          REASON,
          "The file %s is not a valid kubeconfig.".formatted(file),
          "Check it with kubectl config view --kubeconfig.");
    }
    var server = master.isEmpty() ? config.getMasterUrl() : master;
    if (server.equals(unset)) {
      throw new ProblemException(
          REASON,
          "The kubeconfig %s names no API server.".formatted(file),
          "Set its current-context to a context whose cluster has a server.");
    }
    return at(config, server);
  }

  private static Optional<String> tokenFile(List<NamedAuthInfo> users, Config config) {
    return Optional.ofNullable(config.getCurrentContext())
        .map(current -> current.getContext().getUser())
        .flatMap(name -> users.stream().filter(user -> name.equals(user.getName())).findFirst())
        .map(NamedAuthInfo::getUser)
        .map(user -> user.getTokenFile())
        .filter(name -> !name.isEmpty());
  }

  /** The kubelet rotates the file, so it is read for each request. */
  private static void readTokenFrom(Path file, Config config) {
    config.setOauthTokenProvider(
        () -> {
          try {
            return Files.readString(file).strip();
          } catch (IOException unreadable) {
            throw new ProblemException(
                REASON,
                "The token file %s is missing or cannot be read.".formatted(file),
                "Check that it is mounted, and its permissions.");
          }
        });
  }

  private static Config at(Config config, String server) {
    var url = withScheme(server) + (server.endsWith("/") ? "" : "/");
    if (!url.matches("https?://[^/@]+/.*") || !hasHost(url)) {
      throw new ProblemException(
          REASON,
          "The API server's address is not a URL.",
          "Write it as https://HOST:PORT in --master or the kubeconfig.");
    }
    config.setMasterUrl(url);
    return config;
  }

  private static String withScheme(String server) {
    return server.contains("://") ? server : "https://" + server;
  }

  private static boolean hasHost(String url) {
    try {
      return URI.create(url).getHost() != null;
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }
}
