package occm.openstack.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import occm.openstack.config.Statement.Entry;
import org.ini4j.Ini;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConfParserTest {
  static Stream<Arguments> values() {
    return Stream.of(
        Arguments.of("  a  b \t", "a  b"),
        Arguments.of("a#b", "a"),
        Arguments.of("a ; b", "a"),
        Arguments.of("\"a#b;c\"", "a#b;c"),
        Arguments.of("a\" b \"c", "a b c"),
        Arguments.of("\" a \" ", " a "),
        Arguments.of("a \"\"", "a "),
        Arguments.of("'a'", "'a'"),
        Arguments.of("a=b==", "a=b=="),
        Arguments.of("\"\\\\ \\\" \\n \\t\"", "\\ \" \n \t"),
        Arguments.of("a\\\"b", "a\"b"),
        Arguments.of("a\\\n  b", "a  b"),
        Arguments.of("a\\\r\nb\r", "ab"),
        Arguments.of("\"a\rb\"", "ab"),
        Arguments.of("$HOME %s ${x}", "$HOME %s ${x}"),
        Arguments.of("pä😀", "pä😀"));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueIsReadAsUpstreamReadsIt(String written, String expected) {
    assertThat(entries("[S]\nkey =" + written)).isEqualTo(Map.of("key", expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          password = "hunter2     | quote is not closed
          password = hunter2\\x    | backslash
          password = "hunter2\\x"  | backslash
          password: hunter2       | key = "value"
          password hunter2        | key = "value"
          = hunter2               | key = "value"
          2hunter2                | key = "value"
          [hunter2                | header is malformed
          [S] password = hunter2  | header is malformed
          [S ""]                  | header is malformed
          [S "hunter2\\n"]         | header is malformed
          """)
  void aMalformedLineIsNamedButNeverQuoted(String line, String expected) {
    assertThatThrownBy(() -> ConfParser.parse("f.conf", "[S]\na = b\\\nc\n" + line + "\n"))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("f.conf:4: ")
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFileWithOldMacLineEndsIsNotReadAsOneComment() {
    assertThatThrownBy(() -> entries("# note\r[S]\ra = b\r"))
        .hasMessageContaining("carriage return");
  }

  @Test
  void aKeyNeedsASection() {
    assertThatThrownBy(() -> entries("# note\nregion = a"))
        .hasMessageContainingAll("f:2:", "[Global]");
  }

  @Test
  void aSubsectionKeepsItsCaseAndEscapes() {
    assertThat(ConfParser.parse("f", " [ Class  \"A #\\\"b\\\\\" ] ; note"))
        .containsExactly(new Statement.Header(1, "Class", "A #\"b\\"));
  }

  @Property(seed = "1", tries = 300)
  void anyTextSurvivesQuoting(@ForAll String text) {
    var value = text.replaceAll("[\\r\\uFFFD]", "");
    var quoted = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    assertThat(entries("[S]\nkey = \"" + quoted + "\" # note\n")).isEqualTo(Map.of("key", value));
  }

  @Property(seed = "1", tries = 200)
  void plainIniIsReadAsIni4jReadsIt(@ForAll("plainLines") List<String> lines) throws IOException {
    var text = "[S]\n" + String.join("\n", lines);
    assertThat(entries(text)).isEqualTo(new HashMap<>(new Ini(new StringReader(text)).get("S")));
  }

  @Provide
  Arbitrary<List<String>> plainLines() {
    var key = Arbitraries.of("a", "auth-url", "ipv6-x");
    var value = Arbitraries.strings().withChars("abc019 :/.=@'-").ofMaxLength(12);
    var blank = Arbitraries.of("", " ", "\t ");
    var entry = key.flatMap(k -> blank.flatMap(b -> value.map(v -> b + k + b + "=" + b + v)));
    return Arbitraries.oneOf(entry, entry, Arbitraries.of("", "# a = b", "; a = b"))
        .list()
        .ofMaxSize(8);
  }

  private static Map<String, String> entries(String text) {
    var entries = new HashMap<String, String>();
    for (var statement : ConfParser.parse("f", text)) {
      if (statement instanceof Entry entry) {
        entries.put(entry.key(), entry.value().orElseThrow());
      }
    }
    return entries;
  }
}
