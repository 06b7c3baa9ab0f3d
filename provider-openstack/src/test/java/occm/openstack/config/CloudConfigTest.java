package occm.openstack.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.core.settings.ValueType;
import occm.openstack.config.ConfigWarning.Upstream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloudConfigTest {
  private static final ConfigKey<String> NAME =
      new ConfigKey<>("the-name", ValueType.TEXT, "fallback", "A name.");
  private static final ConfigKey<Boolean> ON =
      new ConfigKey<>("on", ValueType.CONFIG_BOOLEAN, false, "");
  private static final ConfigKey<Integer> COUNT =
      new ConfigKey<>("count", ConfigTypes.integerFrom(0), 3, "");
  private static final ConfigKey<Duration> DELAY =
      new ConfigKey<>("delay", ConfigTypes.DURATION, Duration.ofSeconds(5), "");
  private static final ConfigKey<List<String>> ITEM =
      new ConfigKey<>("item", ConfigTypes.LIST, List.of(), "");
  private static final ConfigKey<Duration> OURS =
      ConfigKey.extension("ours", ConfigTypes.DURATION, Duration.ZERO, "");
  private static final SectionSpec PLAIN =
      SectionSpec.of("Plain", NAME, ON, COUNT, DELAY, ITEM, OURS)
          .aliasing("other-name", NAME)
          .retiring("old", "Remove it.");
  private static final SectionSpec CLASS = SectionSpec.withSubsections("Class", NAME);
  private static final List<SectionSpec> SECTIONS = List.of(PLAIN, CLASS);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          THE-Name = a                   | the-name | a        |
          the-name = a / the-name = b    | the-name | b        | AGREES
          the-name = a / the-name = ""   | the-name | fallback | AGREES
          on / on = yes                  | on       | true     |
          the-name = a / [PLAIN] / on    | the-name | a        |
          the_name = a                   | the-name | a        | REFUSES
          other-name = a                 | the-name | a        | READS_DIFFERENTLY
          the-name = a / other-name = b  | the-name | a        | READS_DIFFERENTLY
          other-name = b / the-name =    | the-name | b        | READS_DIFFERENTLY
          on                             | on       | true     |
          on = YES                       | on       | true     |
          on = 1 / on = "Off"            | on       | false    | AGREES
          on =                           | on       | false    | REFUSES
          count = 010                    | count    | 10       |
          count = 0x10                   | count    | 16       |
          delay = 1m30s                  | delay    | PT1M30S  |
          delay = 60                     | delay    | PT1M     | REFUSES
          ours = 60                      | ours     | PT1M     | AGREES
          item = a,b / item = c          | item     | [a,b, c] |
          item = a / item / item = b     | item     | [b]      |
          item = ""                      | item     | []       | READS_DIFFERENTLY
          """)
  void eachSpellingHasItsValueAndSaysWhatUpstreamWouldDo(
      String lines, String key, String value, Upstream upstream) {
    var config = parse("[Plain] / " + lines);
    assertThat(config.section(PLAIN).get(PLAIN.key(key).orElseThrow())).hasToString(value);
    assertThat(config.warnings())
        .extracting(ConfigWarning::upstream)
        .isEqualTo(Stream.ofNullable(upstream).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "on = hunter2",
        "count = -1",
        "count = 1.5",
        "count = 4294967296",
        "delay = -1s",
        "delay = 5 min",
        "the-name"
      })
  void aMalformedValueIsAnErrorEvenIfALaterLineReplacesIt(String line) {
    var key = line.split(" ")[0];
    assertThatThrownBy(() -> parse("[Plain] / " + line + " / " + key + " = 0"))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("cloud.conf:2: " + key)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [Global] / pasword = hunter2          | :2: pasword is not a key of [Global], and is ignored. Did you mean password?
          [Global] / projectname = hunter2      | Did you mean tenant-name?
          [Global] / delay = hunter2            | It belongs in [Plain].
          [Global] / hunter2                    | :2: this is not a key of [Global]
          [Global] / hunter2==                  | :2: this is not a key of [Global]
          [Global] / trusteepassword = hunter2  | no longer has any effect. Write trustee-password.
          [Global] / password = hunter2#x       | :2: password ends at a # or ;
          [Global] / tls-insecure = True        | reads this spelling as false
          [Global] / os-endpoint-type = adminURL | is read as admin
          [Global] / password = a / password = hunter2 | :3: password takes one value, so line 2 has no effect.
          [Globl] / password = hunter2          | :1: [Globl] is not a known section, and is ignored. Did you mean [Global]?
          [BlockStorage] / bs-version = v2      | Cinder
          [Global "x"] / password = hunter2     | Write its header as [Global].
          [Class] / the-name = a                | Write its header as [Class "name"].
          """)
  void whatIsIgnoredOrOddGetsOneWarningWithoutItsValue(String lines, String expected) {
    assertThat(parse(lines).warnings())
        .singleElement()
        .satisfies(
            warning -> assertThat(warning.message()).contains(expected).doesNotContain("hunter2"));
  }

  @Test
  void noBreakSpacesAreDroppedAroundAValueButNotFromASecret() {
    var config = parse("[Global] / region =\u00a0 a\u00a0b\u00a0 / password = \u00a0a");
    var global = config.section(GlobalKeys.SECTION);
    assertThat(global.get(GlobalKeys.REGION)).isEqualTo("a\u00a0b");
    assertThat(global.get(GlobalKeys.PASSWORD)).isEqualTo("\u00a0a");
    assertThat(config.warnings()).hasSize(1);
    assertThatThrownBy(() -> parse("[Global] / region\u00a0= a")).hasMessageContaining("U+00A0");
  }

  @Test
  void subsectionsAreCaseSensitiveAndContinue() {
    var classes =
        parse("[Class \"b\"] / [Class \"B\"] / the-name = upper / [class \"b\"] / the-name = lower")
            .subsections(CLASS);
    assertThat(classes.keySet()).containsExactly("b", "B");
    assertThat(classes.values())
        .extracting(section -> section.get(NAME))
        .containsExactly("lower", "upper");
  }

  @Test
  void anEmptyValueIsUnsetButCanBeToldFromAMissingOne() {
    var section = parse("[Plain] / the-name = \"\"").section(PLAIN);
    assertThat(
            List.of(section.isSet(NAME), section.isWrittenEmpty(NAME), section.isWrittenEmpty(ON)))
        .containsExactly(false, true, false);
  }

  @Test
  void changesAreFoundByValueAndNotBySpelling() {
    var before = parse("[Plain] / delay = 1m / count = 1");
    var after = parse("[plain] / DELAY = 60s / count = 2 / on = no / [Class \"x\"] / the-name = a");
    assertThat(before.keysChangedIn(after, _ -> true))
        .containsExactly("[Plain] count", "[Class \"x\"] the-name");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileFromWindowsReadsTheSame(Charset charset) throws IOException {
    var config = load("\uFEFF[Plain]\r\nthe-name = pä\r\n".getBytes(charset));
    assertThat(config.section(PLAIN).get(NAME)).isEqualTo("pä");
    assertThat(config.warnings())
        .extracting(ConfigWarning::upstream)
        .containsExactly(Upstream.REFUSES);
  }

  @Test
  void bytesOfAnotherEncodingMatterOnlyInAValue() throws IOException {
    assertThat(
            load("[Plain] # für\non".getBytes(StandardCharsets.ISO_8859_1)).section(PLAIN).get(ON))
        .isTrue();
    assertThatThrownBy(() -> load("[Plain]\nthe-name = für".getBytes(StandardCharsets.ISO_8859_1)))
        .hasMessageContainingAll(":2:", "Save the file as UTF-8");
  }

  @Test
  void whatIsNotASmallTextFileIsRefusedWithTheFix() {
    assertThatThrownBy(() -> load(new byte[(1 << 20) + 1])).hasMessageContaining("limit of 1 MiB");
    assertThatThrownBy(() -> load(new byte[1])).hasMessageContaining("NUL");
    assertThatThrownBy(() -> CloudConfig.load(folder, SECTIONS))
        .hasMessageContaining("--cloud-config names a file");
    assertThatThrownBy(() -> CloudConfig.load(folder.resolve("x"), SECTIONS))
        .hasMessageContainingAll("does not exist", "--cloud-config");
  }

  @Test
  void aFloodOfWarningsIsCutShort() {
    assertThat(parse("[Plain]" + " / x = 1".repeat(5000)).warnings()).hasSize(101);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "metadataService , configDrive | [metadataService, configDrive]",
        "configdrive | [configDrive]"
      })
  void theSearchOrderKeepsItsOrder(String written, String expected) {
    assertThat(
            parse("[Metadata] / search-order = " + written)
                .section(MetadataKeys.SECTION)
                .get(MetadataKeys.SEARCH_ORDER))
        .hasToString(expected);
  }

  private static CloudConfig parse(String lines) {
    return CloudConfig.parse(lines.replace(" / ", "\n"), SECTIONS);
  }

  private CloudConfig load(byte[] content) throws IOException {
    return CloudConfig.load(Files.write(folder.resolve("cloud.conf"), content), SECTIONS);
  }
}
