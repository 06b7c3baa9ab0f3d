package occm.metadata;

import static java.util.stream.Collectors.joining;

import com.github.stephenc.javaisotools.loopfs.iso9660.Iso9660FileSystem;
import de.waldheinz.fs.FsDirectory;
import de.waldheinz.fs.FsDirectoryEntry;
import de.waldheinz.fs.fat.FatFileSystem;
import de.waldheinz.fs.util.FileDisk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;

/** The config drive. A device is read in place, since mounting it would need privileges. */
final class ConfigDrive {
  /** Tools for VFAT may write the label in capitals. */
  private static final List<String> USUAL_PLACES =
      List.of("mnt/config", "dev/disk/by-label/config-2", "dev/disk/by-label/CONFIG-2");

  private static final byte[] ISO_MAGIC = "CD001".getBytes(StandardCharsets.US_ASCII);
  private static final int ISO_MAGIC_OFFSET = 0x8001;
  private static final int MOST_ENTRIES = 10_000;
  private static final int MOST_BYTES = MetadataReader.SIZE_LIMIT + 1;

  private final List<Path> places;

  ConfigDrive(Optional<Path> named, Path root) {
    places = named.map(List::of).orElseGet(() -> USUAL_PLACES.stream().map(root::resolve).toList());
  }

  byte[] read() throws IOException {
    var failure =
        new IOException(
            "there is nothing at " + places.stream().map(Path::toString).collect(joining(" or ")));
    for (var place : places.stream().filter(Files::exists).toList()) {
      try {
        return Files.isDirectory(place)
            ? fromFolder(place)
            : isIso(place) ? fromIso(place) : fromVfat(place);
      } catch (IOException | RuntimeException unreadable) {
        // Both libraries throw unchecked exceptions on a damaged image.
        failure =
            new IOException(
                place + " is not a readable config drive (" + unreadable.getMessage() + ")",
                unreadable);
      }
    }
    throw failure;
  }

  private static byte[] fromFolder(Path folder) throws IOException {
    var document = folder.resolve(MetadataReader.DOCUMENT);
    if (!Files.isRegularFile(document)) {
      throw noDocument();
    }
    try (var file = Files.newInputStream(document)) {
      return file.readNBytes(MOST_BYTES);
    }
  }

  private static boolean isIso(Path device) throws IOException {
    try (var file = new RandomAccessFile(device.toFile(), "r")) {
      var magic = new byte[ISO_MAGIC.length];
      file.seek(ISO_MAGIC_OFFSET);
      return file.read(magic) == magic.length && Arrays.equals(magic, ISO_MAGIC);
    }
  }

  private static byte[] fromIso(Path device) throws IOException {
    try (var iso = new Iso9660FileSystem(device.toFile(), true)) {
      var document =
          StreamSupport.stream(iso.spliterator(), false)
              .limit(MOST_ENTRIES)
              .filter(entry -> entry.getPath().equalsIgnoreCase(MetadataReader.DOCUMENT))
              .findFirst()
              .orElseThrow(ConfigDrive::noDocument);
      try (var file = iso.getInputStream(document)) {
        return file.readNBytes(MOST_BYTES);
      }
    }
  }

  private static byte[] fromVfat(Path device) throws IOException {
    var disk = new FileDisk(device.toFile(), true);
    try {
      var names = List.of(MetadataReader.DOCUMENT.split("/"));
      FsDirectory folder = FatFileSystem.read(disk, true).getRoot();
      for (var name : names.subList(0, names.size() - 1)) {
        folder = child(folder, name).getDirectory();
      }
      var file = child(folder, names.getLast()).getFile();
      var content = ByteBuffer.allocate(Math.clamp(file.getLength(), 0, MOST_BYTES));
      file.read(0, content);
      return content.array();
    } finally {
      disk.close();
    }
  }

  private static FsDirectoryEntry child(FsDirectory folder, String name) throws IOException {
    return Optional.ofNullable(folder.getEntry(name)).orElseThrow(ConfigDrive::noDocument);
  }

  private static IOException noDocument() {
    return new IOException("it has no " + MetadataReader.DOCUMENT);
  }
}
