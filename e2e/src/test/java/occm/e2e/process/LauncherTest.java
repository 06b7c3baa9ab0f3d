package occm.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import occm.e2e.Folder;
import occm.e2e.Program;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherTest {
  private final Folder folder = Folder.create("launcher");

  @Test
  void runsThroughALinkAndPassesOverAnOlderJava() throws IOException {
    var link = Files.createSymbolicLink(folder.resolve("a link"), Repository.launcher());
    folder.write("old/release", "JAVA_VERSION=\"17.0.15\"\n");
    assertThat(folder.write("old/bin/java", "#!/bin/sh\nexit 9\n").toFile().setExecutable(true))
        .isTrue();

    var launcher =
        Program.start(
            folder,
            List.of(link.toString(), "--version"),
            Map.of("JAVA_HOME", folder.resolve("old").toString()));

    assertThat(launcher.output())
        .matches("openstack-cloud-controller-manager v\\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @ParameterizedTest
  @CsvSource({"80m, 40", "512m, 256", "256g, 1024"})
  void theHeapIsHalfTheMemoryUpToAGibibyte(String memory, long mebibytes) {
    var options = Map.of("OCCM_JAVA_OPTS", "-XX:MaxRAM=" + memory + " -XX:+PrintFlagsFinal");

    var launcher =
        Program.start(folder, List.of(Repository.launcher().toString(), "--version"), options);

    assertThat(launcher.output())
        .containsPattern(" MaxHeapSize += " + (mebibytes << 20) + " ")
        // The young generation grows to a third of the old, so a larger share would never be used.
        .containsPattern(" MaxNewSize += " + (mebibytes << 18) + " ");
  }
}
