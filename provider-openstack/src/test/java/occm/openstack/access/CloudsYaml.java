package occm.openstack.access;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigWarning;

/** A machine with a clouds.yaml, read as {@code use-clouds = true} reads it. */
record CloudsYaml(Path root) {
  static final String CLEAN =
      """
      clouds:
        main:
          region_name: one
          auth:
            auth_url: https://k.test
            user_id: u
            password: secret
            project_id: p
      """;

  /** The keys are further lines of [Global], with spaces between them. */
  Access read(String yaml, String keys) {
    write("clouds.yaml", yaml);
    var config = CloudConfig.parse(("[Global] use-clouds " + keys).replace(' ', '\n'), List.of());
    return Access.of(config, new Host(Map.of(), root, root), new WatchedFiles());
  }

  Access read(String yaml) {
    return read(yaml, "");
  }

  void write(String name, String text) {
    try {
      Files.writeString(root.resolve(name), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static String warnings(Access access) {
    return access.warnings().stream().map(ConfigWarning::message).collect(joining("\n"));
  }
}
