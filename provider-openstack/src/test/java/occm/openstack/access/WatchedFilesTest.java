package occm.openstack.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedFilesTest {
  private final Instant muchLater = Instant.now().plusSeconds(3600);
  private final WatchedFiles files = new WatchedFiles();
  @TempDir Path folder;
  private Path file;
  private Path link;

  @BeforeEach
  void watchALink() throws IOException {
    file = Files.writeString(folder.resolve("first"), "one");
    link = files.watch(Files.createSymbolicLink(folder.resolve("cloud.conf"), file));
  }

  @Test
  void seesAnEditThatKeepsTheSizeAndTheTime() throws IOException {
    var modified = Files.getLastModifiedTime(file);
    var changed = Files.getAttribute(file, "unix:ctime");
    assertThat(files.haveChanged(muchLater)).isFalse();
    do {
      Files.setLastModifiedTime(Files.writeString(file, "two"), modified);
    } while (Files.getAttribute(file, "unix:ctime").equals(changed));
    assertThat(files.haveChanged(muchLater)).isTrue();
  }

  @Test
  void seesASecondWriteInTheSameMoment() throws IOException {
    var now = Files.getLastModifiedTime(file).toInstant();
    assertThat(files.haveChanged(now)).isFalse();
    Files.writeString(file, "two");
    assertThat(files.haveChanged(now)).isTrue();
  }

  @Test
  void followsALinkToOtherContentOnly() throws IOException {
    assertThat(files.haveChanged(muchLater)).isFalse();
    relink(Files.writeString(folder.resolve("second"), "one"));
    assertThat(files.haveChanged(muchLater)).isFalse();
    relink(Files.writeString(folder.resolve("third"), "two"));
    assertThat(files.haveChanged(muchLater)).isTrue();
  }

  @Test
  void seesThatAFileHasGone() throws IOException {
    assertThat(files.haveChanged(muchLater)).isFalse();
    Files.delete(file);
    assertThat(files.haveChanged(muchLater)).isTrue();
  }

  private void relink(Path target) throws IOException {
    Files.delete(link);
    Files.createSymbolicLink(link, target);
  }
}
