package occm.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A place for the keys, settings and logs of one run. */
public record Folder(Path path) {
  /**
   * A new, private folder in {@code e2e/target/runs}, which is kept after the run for debugging.
   */
  public static Folder create(String name) {
    try {
      var runs = Files.createDirectories(Repository.file("e2e/target/runs"));
      return new Folder(Files.createTempDirectory(runs, name + "-"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  public Path write(String name, String text) {
    try {
      Files.createDirectories(resolve(name).getParent());
      return Files.writeString(resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
