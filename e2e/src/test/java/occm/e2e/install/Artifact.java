package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import occm.e2e.Folder;
import occm.e2e.Program;
import occm.e2e.Repository;

/** What {@code ./build} leaves in ccm-app/target. */
enum Artifact {
  TARBALL("*.tar.gz"),
  IMAGE("*-image.tar"),
  NATIVE_IMAGE("*-image-native.tar");

  private final String glob;

  Artifact(String glob) {
    this.glob = glob;
  }

  Path file() throws IOException {
    try (var found = Files.newDirectoryStream(Repository.file("ccm-app/target"), glob)) {
      var files = found.iterator();
      assertThat(files).as("ccm-app/target/%s, which ./build makes", glob).hasNext();
      return files.next();
    }
  }

  Folder unpack() throws IOException {
    var folder = Folder.create("unpacked");
    extract(file(), folder);
    return folder;
  }

  static void extract(Path archive, Folder into) {
    Program.start(
            Folder.create("tar"),
            "tar",
            "--directory=" + into.path(),
            "--extract",
            "--preserve-permissions",
            "--file=" + archive)
        .output();
  }
}
