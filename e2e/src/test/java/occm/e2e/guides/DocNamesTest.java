package occm.e2e.guides;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocNamesTest {
  /** Names from Kubernetes, upstream, libraries or the reader's machine, and endings of reasons. */
  private static final Set<String> FOREIGN =
      Set.of(
          "cloud.conf",
          "@NullMarked",
          "Terminating",
          "Internal",
          "Ignored",
          "Left",
          "LoadBalancerExternalNetworkSearchFailed",
          "LoadBalancerLbMethodUnknown");

  @TempDir Path checkout;

  @Test
  void everyClassFileAndHeadingThatAPageNamesExists() throws IOException {
    var names = new DocNames(Repository.file(""));

    assertThat(names.pages()).contains("README.md", "docs/architecture.md");
    assertThat(
            names.pages().stream()
                .flatMap(
                    page ->
                        names.missingFrom(page).stream()
                            .filter(name -> !FOREIGN.contains(name))
                            .map(name -> page + " names " + name)))
        .as("Correct the page, or add a name that is not this project's to FOREIGN")
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "`PoolTable`, true",
    "`Row`, true",
    "`PoolTable.rows()`, true",
    "`moved/PoolTable.java`, true",
    "`QuotaExceeded`, true",
    "`Table`, false",
    "`Table.rows()`, false",
    "`plan/Table.java`, false",
    "`OnlyBuilt`, false",
    "`tools.sh`, true",
    "`scripts/tools.sh`, true",
    "`scripts/gone.sh`, false",
    "`scripts/gone`, false",
    "`./gone`, false",
    "`web.yaml`, false",
    "Save this as `web.yaml`, true",
    "[a](../scripts/tools.sh), true",
    "[a](gone.md), false",
    "[a](page.md#a-pages-title), true",
    "[a](#gone), false",
  })
  void onlyWhatTheCheckoutHasPasses(String text, boolean passes) throws IOException {
    write(
        "lb/src/main/plan/PoolTable.java",
        "class PoolTable { record Row() {} String reason = \"QuotaExceeded\"; } // Was Table.");
    write("lb/target/OnlyBuilt.java", "class OnlyBuilt {}");
    write("scripts/tools.sh", "");
    write("docs/page.md", "# A page's title\n\n" + text);

    assertThat(new DocNames(checkout).missingFrom("docs/page.md")).hasSize(passes ? 0 : 1);
  }

  private void write(String path, String text) throws IOException {
    var file = checkout.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
