package occm.e2e.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import occm.e2e.Repository;

/** The folders that {@link CaptureRelease} has written, one for each format. */
final class Formats {
  static final Path ROOT = Repository.file("e2e/src/test/resources/released");

  private Formats() {}

  static List<Path> all() throws IOException {
    try (var folders = Files.list(ROOT)) {
      return folders.sorted().toList();
    }
  }

  /** Format 1 stored no options, groups, regions or refusals. */
  static List<Path> since2() throws IOException {
    return all().stream().filter(folder -> !folder.endsWith("format-1")).toList();
  }
}
