package occm.core.kube;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.time.Timekeeper;

/** A folder for a kubeconfig and the files that it names. */
public record KubeconfigFolder(Path path, Timekeeper time) {
  public Path write(String name, String text) throws IOException {
    return Files.writeString(path.resolve(name), text);
  }

  /** Writes a kubeconfig, whose cluster and user have these keys. */
  public String kubeconfig(String cluster, String user) throws IOException {
    var text =
        """
        current-context: c
        contexts: [{name: c, context: {cluster: k, user: u}}]
        clusters: [{name: k, cluster: {%s}}]
        users: [{name: other, user: {tokenFile: wrong}}, {name: u, user: {%s}}]
        """
            .formatted(cluster, user);
    return write("kubeconfig", text).toString();
  }

  public KubeConnection connect(String cluster, String user) throws IOException {
    var config = KubeConfigs.resolve(kubeconfig(cluster, user), "", Map.of(), time);
    return new KubeConnection(
        config, "test", new KubeConnection.Rate(-1, 1), time, new SimpleMeterRegistry());
  }

  static void readNode(KubeClient client) {
    KubeProblems.call("read Node a", () -> client.find(KubePath.node("a")));
  }
}
