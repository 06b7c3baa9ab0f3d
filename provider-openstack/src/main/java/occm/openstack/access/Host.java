package occm.openstack.access;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import occm.openstack.config.ConfigException;

/**
 * The environment variables and folders that configuration is read from.
 *
 * @param root where {@code etc/} is found
 */
public record Host(Map<String, String> environment, Path workingDirectory, Path root) {
  public static Host current() {
    return new Host(System.getenv(), Path.of("").toAbsolutePath(), Path.of("/"));
  }

  /** Empty if unset. */
  String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  /** A path that the key or variable {@code namedBy} gave. */
  public Path path(String text, String namedBy) {
    try {
      return workingDirectory.resolve(text);
    } catch (InvalidPathException _) {
      throw new ConfigException(
          namedBy + " is not a usable path.", "Write it in ASCII, or set LANG to C.UTF-8.");
    }
  }

  /** The environment may hold secrets. */
  @Override
  public String toString() {
    return "host in " + workingDirectory;
  }
}
