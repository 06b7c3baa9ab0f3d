package occm.e2e.guides;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import occm.e2e.Repository;

/** The text of a page in docs/guides. */
record GuidePage(String text) {
  static GuidePage read(String file) {
    try {
      return new GuidePage(Files.readString(Repository.file("docs/guides/" + file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fills in what the reader must, such as an ID. */
  GuidePage with(String placeholder, String value) {
    if (!text.contains(placeholder)) {
      throw new AssertionError("The guide does not say " + placeholder);
    }
    return new GuidePage(text.replace(placeholder, value));
  }

  /** The fenced blocks in this language. */
  List<String> blocks(String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** The first indented command that starts with these words. */
  String command(String start) {
    return text.lines()
        .filter(line -> line.startsWith("    " + start))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The guide has no command " + start))
        .strip();
  }
}
