package occm.e2e;

import static occm.e2e.Loopback.HOST;

import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * How to start a controller. Unless told otherwise: the built launcher, with the arguments of the
 * shipped DaemonSet and its ServiceAccount's rights.
 */
public final class Launch {
  private final Function<Rights, Path> kubeconfigs;
  private final Consumer<Controller> onStart;
  private final List<String> flags = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Path binary = Repository.fastestLauncher();
  private Supplier<Path> kubeconfig;
  private String cloudConf;
  private String runtimeOptions = "";
  private boolean daemonSetArguments = true;

  public Launch(ControlPlane cluster, String cloudConf, Consumer<Controller> onStart) {
    this(cluster::kubeconfig, cloudConf, onStart);
  }

  /** For another cluster, which gives a kubeconfig with the rights that it is asked for. */
  public Launch(
      Function<Rights, Path> kubeconfigs, String cloudConf, Consumer<Controller> onStart) {
    this.kubeconfigs = kubeconfigs;
    this.cloudConf = cloudConf;
    this.onStart = onStart;
    this.kubeconfig = () -> kubeconfigs.apply(Rights.ofThisRun());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    // Nothing listens there. The real metadata address must never be asked.
    environment.put("OCCM_METADATA_URL", "http://" + HOST + ":" + Loopback.freePort());
  }

  /** Runs another program with the same command line, such as upstream's binary. */
  public Launch binary(Path binary) {
    this.binary = binary;
    return this;
  }

  public Launch rights(Rights rights) {
    this.kubeconfig = () -> kubeconfigs.apply(rights);
    return this;
  }

  public Launch kubeconfig(Path file) {
    this.kubeconfig = () -> file;
    return this;
  }

  /** Replaces the text of cloud.conf. */
  public Launch cloudConf(String text) {
    this.cloudConf = text;
    return this;
  }

  /** Adds to cloud.conf. Start with a section's header, which may be one that it already has. */
  public Launch configured(String... lines) {
    return cloudConf(cloudConf + "\n" + String.join("\n", lines) + "\n");
  }

  /** Adds flags. They override the defaults, except for the address, which stays on loopback. */
  public Launch flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Leaves out all of the DaemonSet's arguments except {@code --cloud-config}. */
  public Launch withoutDaemonSetArguments() {
    daemonSetArguments = false;
    return this;
  }

  /** Options such as -Xmx and -D, which the native binary takes as its first arguments. */
  public Launch runtimeOptions(String options) {
    this.runtimeOptions = options;
    return this;
  }

  public Launch env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Returns at once; see {@link Controller#awaitReady}. */
  public Controller start() {
    var folder = Folder.create("controller");
    var config = folder.write("cloud.conf", cloudConf);
    var credentials = kubeconfig.get();
    int port = Loopback.freePort();
    var command = new ArrayList<>(List.of(binary.toString()));
    if (Repository.isNative(binary)) {
      Stream.of(runtimeOptions.split(" "))
          .filter(option -> !option.isEmpty())
          .forEach(command::add);
    } else if (!runtimeOptions.isEmpty()) {
      environment.put("OCCM_JAVA_OPTS", runtimeOptions);
    }
    command.addAll(
        daemonSetArguments ? daemonSetArguments(config) : List.of("--cloud-config=" + config));
    // Outside a pod there is no mounted token, so all three kubeconfigs must be given.
    command.add("--kubeconfig=" + credentials);
    command.add("--authentication-kubeconfig=" + credentials);
    command.add("--authorization-kubeconfig=" + credentials);
    command.add("--secure-port=" + port);
    command.addAll(flags);
    command.add("--bind-address=" + HOST);
    var controller = new Controller(Program.start(folder, command, environment), config, port);
    onStart.accept(controller);
    return controller;
  }

  /** The shipped DaemonSet's flags, with variables expanded as the kubelet would. */
  public static List<String> daemonSetArguments(Path cloudConf) {
    try (var yaml = Files.newInputStream(Repository.file("manifests/daemonset.yaml"))) {
      var container =
          new KubernetesSerialization()
              .unmarshal(yaml, DaemonSet.class)
              .getSpec()
              .getTemplate()
              .getSpec()
              .getContainers()
              .getFirst();
      var arguments = new ArrayList<>(container.getArgs().subList(1, container.getArgs().size()));
      arguments.replaceAll(argument -> argument.replace("$(CLOUD_CONFIG)", cloudConf.toString()));
      for (var variable : container.getEnv()) {
        arguments.replaceAll(
            argument -> argument.replace("$(" + variable.getName() + ")", variable.getValue()));
      }
      return arguments;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
