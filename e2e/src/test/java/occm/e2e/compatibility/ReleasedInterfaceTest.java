package occm.e2e.compatibility;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import occm.e2e.Repository;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Today's build offers all that any release did. It may offer more. */
class ReleasedInterfaceTest {
  private static final Pattern DEFAULT = Pattern.compile("\\[\\w+] (\\S+) defaults to (.+)");

  @RegisterExtension final Testbed bed = new Testbed();
  private final Path checkout = Repository.file("");

  @Test
  void flags() throws IOException {
    assertNoneLost("flags", DeclaredInterface.flags(Repository.fastestLauncher()));
  }

  @Test
  void cloudConfKeys() throws IOException {
    assertNoneLost("cloud-conf", DeclaredInterface.cloudConfKeys(checkout));
  }

  @Test
  void annotations() throws IOException {
    assertNoneLost("annotations", DeclaredInterface.annotations(checkout));
  }

  @Test
  void chartValues() throws IOException {
    assertNoneLost("chart-values", DeclaredInterface.chartValues(checkout));
  }

  @Test
  void routesMetricsJsonFieldsAndExitCodes() throws IOException {
    var running = new RunningInterface(bed, Repository.fastestLauncher());

    assertNoneLost("routes", running.routes());
    await("the released metrics").untilAsserted(() -> assertNoneLost("metrics", running.metrics()));
    assertNoneLost("commands", running.stopAndRunCommands());
  }

  private static void assertNoneLost(String list, Collection<String> today) throws IOException {
    List<String> released = new ArrayList<>();
    for (var format : Formats.all()) {
      released.addAll(Files.readAllLines(format.resolve(list + ".txt")));
    }
    assertThat(released).isNotEmpty();
    var changelog = Files.readString(Repository.file("CHANGELOG.md"));
    assertThat(
            released.stream()
                .filter(line -> !today.contains(line) && !hasUpgradeStep(line, changelog)))
        .as("Lines of released/*/%s.txt that no longer hold", list)
        .isEmpty();
  }

  /** A default may change, if the changelog says how to get the old one back. */
  private static boolean hasUpgradeStep(String line, String changelog) {
    var old = DEFAULT.matcher(line);
    return old.matches() && changelog.contains("`%s = %s`".formatted(old.group(1), old.group(2)));
  }
}
