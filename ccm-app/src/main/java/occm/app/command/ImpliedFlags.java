package occm.app.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.flags.Subcommand;
import occm.core.kubeconfig.KubeConfigs;

/**
 * Adds the flags that an operator need not type: in the controller's Pod the controller's own
 * flags, and elsewhere the usual kubeconfig.
 *
 * @param firstProcess holds the command line of the container's main process
 */
record ImpliedFlags(Map<String, String> environment, Path firstProcess) {
  FlagValues complete(Subcommand command, List<String> given) {
    var words = new ArrayList<String>();
    if (environment.containsKey("KUBERNETES_SERVICE_HOST")
        && FlagValues.parse(command, given).get(Flags.CLOUD_CONFIG).isEmpty()) {
      words.addAll(ofRunningController());
    }
    words.addAll(given);
    var flags = FlagValues.parse(command, words);
    if (flags.get(Flags.KUBECONFIG).isEmpty()
        && flags.get(Flags.MASTER).isEmpty()
        && KubeConfigs.inCluster(environment).isEmpty()) {
      usualKubeconfig().ifPresent(file -> words.addFirst(Flags.KUBECONFIG + "=" + file));
    }
    return FlagValues.parse(command, words);
  }

  private List<String> ofRunningController() {
    try {
      var words =
          Stream.of(Files.readString(firstProcess).split("\0"))
              .dropWhile(word -> !word.endsWith("/ccm-app.jar"))
              .skip(1)
              .filter(word -> !word.isEmpty())
              .toList();
      return Commands.isCommand(words) ? List.of() : words;
    } catch (IOException notLinux) {
      return List.of();
    }
  }

  /** As with kubectl, ~/.kube/config is not used if KUBECONFIG is set. */
  private Optional<String> usualKubeconfig() {
    var listed =
        Stream.of(environment.getOrDefault("KUBECONFIG", "").split(File.pathSeparator))
            .filter(file -> !file.isEmpty())
            .toList();
    return listed.isEmpty()
        ? Optional.ofNullable(environment.get("HOME"))
            .map(home -> home + "/.kube/config")
            .filter(file -> new File(file).exists())
        : listed.stream()
            .filter(file -> new File(file).exists())
            .findFirst()
            .or(() -> Optional.of(listed.getFirst()));
  }
}
