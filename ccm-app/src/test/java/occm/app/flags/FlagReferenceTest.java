package occm.app.flags;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlagReferenceTest {
  private static final Path PAGE = Path.of("../docs/flags.md");
  private static final String MARK =
      "<!-- The rest is generated: run FlagReferenceTest with -Ddocs.update=true. -->\n\n";

  @Test
  void theManualListsTodaysFlags() throws IOException {
    var page = Files.readString(PAGE);
    var current = page.substring(0, page.indexOf(MARK)) + MARK + FlagReference.markdown();
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(PAGE, current);
    }

    assertThat(Files.readString(PAGE)).isEqualTo(current);
  }

  @Test
  void theHelpNamesEveryFlag() {
    var flags =
        Stream.of(Flags.GROUPS, IgnoredFlags.GROUPS)
            .flatMap(groups -> IgnoredFlags.flagsOf(groups).stream());

    assertThat(FlagReference.help().split("\\s+")).containsAll(flags.map(Flag::toString).toList());
  }
}
