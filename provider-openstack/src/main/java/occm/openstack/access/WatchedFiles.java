package occm.openstack.access;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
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
  private static final Duration COARSEST_FILE_CLOCK = Duration.ofSeconds(2);

  private final Map<Path, String> stamps = new HashMap<>();

  /** Each file's inode when its content was last found unchanged. */
  private final Map<Path, Map<String, Object>> inodes = new HashMap<>();

  /** Call it before reading, so that a change during the read is seen later. */
  public Path watch(Path path) {
    stamps.computeIfAbsent(path, WatchedFiles::stamp);
    return path;
  }

  public boolean haveChanged() {
    return haveChanged(Instant.now());
  }

  boolean haveChanged(Instant now) {
    for (var seen : stamps.entrySet()) {
      var path = seen.getKey();
      var inode = settledInode(path, now);
      if (inode.isEmpty() || !inode.equals(inodes.get(path))) {
        if (!stamp(path).equals(seen.getValue())) {
          return true;
        }
        inodes.put(path, inode);
      }
    }
    return false;
  }

  /**
   * Saves reading the machine's roots every few seconds. No program can set the ctime. Empty for a
   * file so new that a second write could leave the same one.
   */
  private static Map<String, Object> settledInode(Path path, Instant now) {
    try {
      var inode =
          Files.isRegularFile(path)
              ? Files.readAttributes(path, "unix:dev,ino,size,ctime")
              : Map.<String, Object>of();
      return inode.get("ctime") instanceof FileTime changed
              && changed.toInstant().plus(COARSEST_FILE_CLOCK).isBefore(now)
          ? inode
          : Map.of();
    } catch (IOException _) {
      return Map.of();
    }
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
