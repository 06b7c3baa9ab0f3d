package occm.e2e;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs one of the launcher's commands as on a laptop, where only KUBECONFIG names the cluster. */
public final class OperatorCommand {
  private OperatorCommand() {}

  public static Program start(Path kubeconfig, String cloudConf, List<String> words) {
    var folder = Folder.create("command");
    var command = new ArrayList<>(List.of(Repository.fastestLauncher().toString()));
    command.addAll(words);
    command.add("--cloud-config=" + folder.write("cloud.conf", cloudConf));
    return Program.start(
        folder,
        command,
        Map.of(
            "JAVA_HOME", System.getProperty("java.home"),
            "KUBECONFIG", kubeconfig.toString(),
            "OCCM_METADATA_URL", "http://" + Loopback.HOST + ":" + Loopback.freePort()));
  }
}
