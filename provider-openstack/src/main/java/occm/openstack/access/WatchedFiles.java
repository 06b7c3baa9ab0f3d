package occm.openstack.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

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
      try (var file = Files.newInputStream(path)) {
        return HexFormat.of()
            .formatHex(
                MessageDigest.getInstance("SHA-256").digest(file.readNBytes(BYTES_COMPARED)));
      }
    } catch (IOException _) {
      return "unreadable";
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
