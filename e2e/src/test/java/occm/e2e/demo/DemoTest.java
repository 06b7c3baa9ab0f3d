package occm.e2e.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import occm.e2e.Folder;
import occm.e2e.Program;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void trafficReachesEveryBackendAndReturnsAfterAListenerIsDeletedByHand() {
    var demo =
        Program.start(
            Folder.create("demo"),
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Doccm.root=" + Repository.file(""),
            "--class-path=" + System.getProperty("java.class.path"),
            Demo.class.getName(),
            "--once");

    assertThat(demo.output().split("no answer"))
        .hasSize(2)
        .allSatisfy(
            half ->
                assertThat(half)
                    .contains("Hello from worker-0", "Hello from worker-1", "Hello from worker-2"));
  }
}
