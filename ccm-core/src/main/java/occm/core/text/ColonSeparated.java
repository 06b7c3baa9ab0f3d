package occm.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Several fields in one item of an annotation. They are escaped, so they may hold any text. */
public final class ColonSeparated {
  private ColonSeparated() {}

  public static String join(List<String> fields) {
    return fields.stream().map(field -> URLEncoder.encode(field, UTF_8)).collect(joining(":"));
  }

  /** Empty if an edit has left a stray percent sign. */
  public static Optional<List<String>> split(String item) {
    return item.matches("(?:[^%]|%\\p{XDigit}{2})*+")
        ? Optional.of(
            Stream.of(item.split(":", -1)).map(field -> URLDecoder.decode(field, UTF_8)).toList())
        : Optional.empty();
  }
}
