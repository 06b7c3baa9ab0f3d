package occm.openstack.access;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.text.Printable;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.TextFile;

/** Finds clouds.yaml, secure.yaml and clouds-public.yaml, and our cloud in them. */
final class CloudsFiles {
  private final Host host;
  private final WatchedFiles files;
  private final List<ConfigWarning> warnings = new ArrayList<>();

  CloudsFiles(Host host, WatchedFiles files) {
    this.host = host;
    this.files = files;
  }

  /** Either argument may be empty. */
  CloudsEntry entry(String cloudsFile, String cloud) {
    var namedBy = cloudsFile.isEmpty() ? "OS_CLIENT_CONFIG_FILE" : "clouds-file";
    var named = cloudsFile.isEmpty() ? host.variable(namedBy) : cloudsFile;
    var path =
        named.isEmpty()
            ? find("clouds").orElseThrow(this::noFile)
            : files.watch(host.path(named, namedBy));
    var clouds = read(path, namedBy).field("clouds").fields();
    var secure = companion("secure", "clouds");
    var name =
        choose(
            cloud.isEmpty() ? host.variable("OS_CLOUD") : cloud,
            path,
            clouds.keySet(),
            secure.keySet());
    var place = "%s (cloud %s)".formatted(path, Printable.line(name, 60));
    var layers = new ArrayList<YamlTree>();
    layers.add(secure.getOrDefault(name, YamlTree.NOTHING));
    layers.add(clouds.getOrDefault(name, YamlTree.NOTHING));
    var profile = new CloudsEntry(place, layers, Optional.empty()).text("profile", "cloud");
    if (profile.isEmpty()) {
      return new CloudsEntry(place, layers, Optional.empty());
    }
    var vendor = Optional.ofNullable(companion("clouds-public", "public-clouds").get(profile));
    vendor.ifPresent(layers::add);
    return new CloudsEntry(place, layers, Optional.of(profile).filter(_ -> vendor.isEmpty()));
  }

  /** About the invisible characters in the files that have been read. */
  List<ConfigWarning> warnings() {
    return List.copyOf(warnings);
  }

  private static String choose(String wanted, Path path, Set<String> clouds, Set<String> secure) {
    if (clouds.contains(wanted) || secure.contains(wanted)) {
      return wanted;
    }
    if (wanted.isEmpty() && (clouds.size() == 1 || secure.size() == 1)) {
      return (clouds.size() == 1 ? clouds : secure).iterator().next();
    }
    if (clouds.isEmpty()) {
      throw new ConfigException(
          path + " has no entry under clouds.",
          "Start it with \"clouds:\", and indent the entry below that.");
    }
    throw new ConfigException(
        wanted.isEmpty()
            ? path + " has several clouds."
            : "%s has no cloud named %s.".formatted(path, Printable.line(wanted, 60)),
        "Set cloud in [Global] to one of: " + Printable.line(String.join(", ", clouds), 300) + ".");
  }

  private Map<String, YamlTree> companion(String stem, String topField) {
    return find(stem)
        .map(
            path ->
                read(path, stem + ".yaml")
                    .fields()
                    .getOrDefault(topField, YamlTree.NOTHING)
                    .fields())
        .orElse(Map.of());
  }

  private Optional<Path> find(String stem) {
    return Stream.of(stem + ".yaml", stem + ".yml")
        .flatMap(name -> folders().stream().map(folder -> files.watch(folder.resolve(name))))
        .filter(Files::exists)
        .findFirst();
  }

  List<Path> folders() {
    var folders = new ArrayList<>(List.of(host.workingDirectory()));
    if (!host.variable("HOME").isEmpty()) {
      folders.add(host.path(host.variable("HOME"), "HOME").resolve(".config/openstack"));
    }
    folders.add(host.root().resolve("etc/openstack"));
    return folders;
  }

  private YamlTree read(Path path, String namedBy) {
    var reader = new YamlReader(path.toString());
    var tree = reader.parse(TextFile.read(path, namedBy).text());
    warnings.addAll(reader.warnings());
    return tree;
  }

  private ConfigException noFile() {
    return new ConfigException(
        "use-clouds or cloud is set, but there is no clouds.yaml in " + folders() + ".",
        "Give its path in clouds-file.");
  }
}
