package occm.openstack.access;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * Remembers the files that a load of the configuration read or looked for, to detect that one has
 * changed.
 */
public final class WatchedFiles {
  private static final int BYTES_COMPARED = 2 << 20;

  private final Map<Path, String> stamps = new HashMap<>();

  /** Call it before reading, so that a change during the read is seen later. */
  public Path watch(Path path) {
    stamps.computeIfAbsent(path, WatchedFiles::stamp);
    return path;
  }

  public boolean haveChanged() {
    return stamps.entrySet().stream()
        .anyMatch(seen -> !stamp(seen.getKey()).equals(seen.getValue()));
  }

  /**
   * Compares content, since the kubelet swaps a symlink higher up the path, and an editor may keep
   * the size and the time.
   */
  private static String stamp(Path path) {
    try {
      if (!Files.isRegularFile(path)) {
        // A pipe can be read only once.
        return Files.isDirectory(path) ? Files.getLastModifiedTime(path).toString() : "no file";
      }
      // A cryptographic hash of the machine's roots, every two seconds, would be most of the idle
      // work.
      try (var file =
          new CheckedInputStream(
              new BufferedInputStream(Files.newInputStream(path)), new CRC32())) {
        return file.skip(BYTES_COMPARED) + " " + file.getChecksum().getValue();
      }
    } catch (IOException _) {
      return "unreadable";
    }
  }
}
