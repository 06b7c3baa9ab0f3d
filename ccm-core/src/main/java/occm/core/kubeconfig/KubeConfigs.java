package occm.core.kubeconfig;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import occm.core.kubeconfig.ClientConfig.User;
import occm.core.time.Timekeeper;
import occm.core.tls.MachineRoots;
import occm.core.tls.TlsSettings.Trust;

/**
 * Finds the API server and the credentials for it. {@code KUBECONFIG} and {@code ~/.kube} are never
 * read, so the controller cannot act on the wrong cluster by accident.
 */
public final class KubeConfigs {
  private static final Path SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  private KubeConfigs() {}

  /**
   * Uses {@code --kubeconfig} and {@code --master}. With neither, uses the Pod's ServiceAccount.
   */
  public static ClientConfig resolve(
      String kubeconfig, String master, Map<String, String> environment, Timekeeper time) {
    if (!kubeconfig.isEmpty()) {
      var file = KubeconfigFile.read(Path.of(kubeconfig));
      var server = ClusterEntry.read(file, master);
      return new ClientConfig(server, UserEntry.read(file, server, time));
    }
    if (!master.isEmpty()) {
      var roots = MachineRoots.read();
      return new ClientConfig(ClusterEntry.at(master, () -> roots), User.ANONYMOUS);
    }
    return inCluster(environment)
        .orElseThrow(
            () ->
                new KubeconfigException(
                    "No API server is known: this is not a Pod with a service account token.",
                    "Pass --kubeconfig; the variable KUBECONFIG is not read."));
  }

  public static Optional<ClientConfig> inCluster(Map<String, String> environment) {
    return inCluster(environment, SERVICE_ACCOUNT);
  }

  static Optional<ClientConfig> inCluster(Map<String, String> environment, Path serviceAccount) {
    var host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
    var port = environment.getOrDefault("KUBERNETES_SERVICE_PORT", "");
    var token = serviceAccount.resolve("token");
    if (host.isEmpty() || port.isEmpty() || !Files.exists(token)) {
      return Optional.empty();
    }
    var authority =
        CredentialFiles.pem("The certificate authority", serviceAccount.resolve("ca.crt"));
    var server =
        ClusterEntry.at(
            (host.contains(":") ? "[" + host + "]" : host) + ":" + port,
            () -> new Trust.Authorities(authority.get()));
    return Optional.of(new ClientConfig(server, User.of(CredentialFiles.token(token))));
  }
}
