package occm.e2e.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;

class DifferenceTest {
  @Test
  void theDocsListExactlyTheDifferencesThatTheComparisonAllows() throws IOException {
    var rows =
        Files.readAllLines(Repository.file("docs/differences/load-balancers.md")).stream()
            .dropWhile(line -> !line.startsWith("| Difference |"))
            .skip(2)
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> line.substring(1, line.indexOf('|', 1)).strip());

    assertThat(rows)
        .hasSameElementsAs(Stream.of(Difference.values()).map(known -> known.title).toList());
  }
}
