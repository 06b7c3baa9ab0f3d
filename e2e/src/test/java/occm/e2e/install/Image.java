package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occm.e2e.Folder;
import occm.e2e.Program;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The built image, unpacked, and run by bubblewrap as a container engine would run it. */
record Image(Folder root, JsonNode config) {
  static final String BINARY = "/bin/openstack-cloud-controller-manager";

  private static final JsonMapper JSON = new JsonMapper();

  static Image unpack(Artifact archive) throws IOException, NoSuchAlgorithmException {
    var layout = archive.unpack();
    var manifest =
        JSON.readTree(blob(layout, JSON.readTree(layout.resolve("index.json")).at("/manifests/0")));
    var root = Folder.create("rootfs");
    for (var layer : manifest.path("layers")) {
      Artifact.extract(blob(layout, layer), root);
    }
    return new Image(root, JSON.readTree(blob(layout, manifest.path("config"))).path("config"));
  }

  private static Path blob(Folder layout, JsonNode descriptor)
      throws IOException, NoSuchAlgorithmException {
    var digest = descriptor.path("digest").asString();
    var file = layout.resolve("blobs/" + digest.replace(':', '/'));
    var actual = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
    assertThat("sha256:" + HexFormat.of().formatHex(actual)).isEqualTo(digest);
    assertThat(file).hasSize(descriptor.path("size").asLong());
    return file;
  }

  /** The command line of a container with this {@code command} and these {@code args}. */
  List<String> commandLine(List<String> command, List<String> args) {
    var line = new ArrayList<>(command.isEmpty() ? strings("Entrypoint") : command);
    line.addAll(command.isEmpty() && args.isEmpty() ? strings("Cmd") : args);
    return line;
  }

  /**
   * Runs as {@code uid} on the host's network, and sees only the image and the mounts, read-only.
   */
  Program run(
      int uid,
      Map<String, Folder> mounts,
      Map<String, String> environment,
      List<String> commandLine)
      throws IOException {
    var bwrap =
        new ArrayList<>(
            List.of(
                "bwrap",
                "--die-with-parent",
                "--unshare-user",
                "--unshare-pid",
                "--as-pid-1",
                "--cap-drop",
                "ALL"));
    bwrap.addAll(
        List.of("--uid", "" + uid, "--gid", "0", "--chdir", config.path("WorkingDir").asString()));
    bwrap.addAll(
        List.of(
            "--ro-bind",
            root.path().toString(),
            "/",
            "--proc",
            mountPoint("/proc"),
            "--dev",
            mountPoint("/dev")));
    for (var mount : mounts.entrySet()) {
      bwrap.addAll(
          List.of("--ro-bind", mount.getValue().path().toString(), mountPoint(mount.getKey())));
    }
    bwrap.add("--clearenv");
    strings("Env")
        .forEach(
            entry ->
                bwrap.addAll(
                    Stream.concat(Stream.of("--setenv"), Stream.of(entry.split("=", 2))).toList()));
    environment.forEach((name, value) -> bwrap.addAll(List.of("--setenv", name, value)));
    bwrap.addAll(commandLine);
    return Program.start(Folder.create("container"), bwrap, Map.of());
  }

  private String mountPoint(String path) throws IOException {
    // Debian links /var/run to /run, which would be followed on this machine and not in the image.
    var real =
        Files.isSymbolicLink(root.resolve("var/run")) ? path.replace("/var/run/", "/run/") : path;
    Files.createDirectories(root.resolve(real.substring(1)));
    return real;
  }

  private List<String> strings(String field) {
    return config.path(field).valueStream().map(JsonNode::asString).toList();
  }
}
