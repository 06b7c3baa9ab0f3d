package occm.app.flags;

import static java.util.stream.Collectors.joining;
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
    var current = page.substring(0, page.indexOf(MARK)) + MARK + markdown();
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

  private static String markdown() {
    var text = new StringBuilder();
    for (var group : Flags.GROUPS) {
      text.append(
          "## %s\n\n| Flag | Type | Default | Meaning |\n|---|---|---|---|\n"
              .formatted(group.title()));
      for (var flag : group.flags()) {
        var fallback = flag.fallback().isEmpty() ? "" : "`" + flag.fallback() + "`";
        text.append(
            "| `%s` | %s | %s | %s |\n".formatted(flag, flag.typeName(), fallback, flag.help()));
      }
      text.append("\n");
    }
    text.append(
        "## Accepted and ignored\n\nOne log line at start-up lists those that were given.\n\n");
    text.append("| Kind | Flags |\n|---|---|\n");
    for (var group : IgnoredFlags.GROUPS) {
      var names = group.flags().stream().map("`%s`"::formatted).collect(joining(", "));
      text.append("| %s | %s |\n".formatted(group.title(), names));
    }
    return text.toString();
  }
}
