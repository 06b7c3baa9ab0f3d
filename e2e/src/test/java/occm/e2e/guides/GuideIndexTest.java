package occm.e2e.guides;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;

class GuideIndexTest {
  @Test
  void everyGuideIsListedAndHasATest() throws IOException {
    var tests = new StringBuilder();
    for (var source : filesIn("e2e/src/test/java/occm/e2e/guides")) {
      Files.readAllLines(source).stream()
          .filter(line -> line.contains("@GuideTest("))
          .forEach(tests::append);
    }
    var index = GuidePage.read("README.md").text();

    assertThat(filesIn("docs/guides"))
        .map(page -> page.getFileName().toString())
        .filteredOn(name -> !name.equals("README.md"))
        .isNotEmpty()
        .allMatch(name -> index.contains("](" + name + ")"), "is listed in README.md")
        .allMatch(name -> tests.toString().contains('"' + name + '"'), "has a @GuideTest");
  }

  private static List<Path> filesIn(String folder) throws IOException {
    try (var files = Files.list(Repository.file(folder))) {
      return files.toList();
    }
  }
}
