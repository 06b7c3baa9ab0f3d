package occm.e2e.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.e2e.Folder;
import occm.e2e.Program;
import occm.e2e.Repository;

/** The chart as Helm renders it for some values, with no cluster. */
record Chart(List<HasMetadata> objects) {
  static final Path FOLDER = Repository.file("manifests/chart");
  static final KubernetesSerialization YAML = new KubernetesSerialization();

  static Chart render(String values) {
    // Helm's warnings come before the first object.
    return new Chart(
        Stream.of(helm(values, "template").output().split("(?m)^---$"))
            .skip(1)
            .<HasMetadata>map(YAML::unmarshal)
            .toList());
  }

  /** What Helm prints when it refuses these values, as it must. */
  static String refusal(String values) {
    var helm = helm(values, "template");
    assertThat(helm.awaitExit()).as(helm.log()).isEqualTo(1);
    return helm.log();
  }

  /** What Helm prints after an install, line by line. */
  static List<String> notes(String values) {
    return helm(values, "install", "--dry-run=client")
        .output()
        .lines()
        .dropWhile(line -> !line.equals("NOTES:"))
        .skip(1)
        .filter(line -> !line.isBlank())
        .toList();
  }

  /** The figure that a refused memory limit is told to take. */
  static String leastMemoryLimit() {
    var refusal = refusal("resources: {limits: {memory: 1Mi}}");
    var figure = Pattern.compile("Set at least (\\w+)").matcher(refusal);
    assertThat(figure.find()).as(refusal).isTrue();
    return figure.group(1);
  }

  static List<String> command(String values, String verb, String... options) {
    var command = new ArrayList<>(List.of("helm", verb, "ccm", FOLDER.toString()));
    command.add("--namespace=" + Release.NAMESPACE);
    command.add("--values=" + Folder.create("helm").write("values.yaml", values));
    command.addAll(List.of(options));
    return command;
  }

  private static Program helm(String values, String verb, String... options) {
    return Program.start(
        Folder.create("helm"), command(values, verb, options).toArray(String[]::new));
  }

  <T> T first(Class<T> type) {
    return objects.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }

  PodTemplateSpec pod() {
    return first(DaemonSet.class).getSpec().getTemplate();
  }

  Container container() {
    return pod().getSpec().getContainers().getFirst();
  }

  String cloudConf() {
    return new String(
        Base64.getDecoder().decode(first(Secret.class).getData().get("cloud.conf")), UTF_8);
  }
}
