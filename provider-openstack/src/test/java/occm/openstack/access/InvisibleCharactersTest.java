package occm.openstack.access;

import static occm.openstack.access.CloudsYaml.CLEAN;
import static occm.openstack.access.CloudsYaml.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files pasted from a web page, a chat or a PDF. */
class InvisibleCharactersTest {
  private static final String CONF =
      """
      [Global]
      auth-url = "https://k.test"
      region = one
      user-id = u
      password = secret
      tenant-id = p
      tls-insecure = false
      """;

  private final CloudsYaml clouds;

  InvisibleCharactersTest(@TempDir Path root) {
    clouds = new CloudsYaml(root);
  }

  static IntStream characters() {
    return IntStream.of(
        0xa0, 0x202f, 0x2003, 0x3000, 0x200b, 0x200e, 0x2060, 0xad, 0xfeff, 0x2028, 0x85, 0x1b,
        0x3164, 0xfe0f, 0xe0020);
  }

  @ParameterizedTest
  @MethodSource("characters")
  void anywhereInCloudsYamlTheCharacterIsNamedOrHarmless(int character) {
    assertNamedOrHarmless(CLEAN, character, clouds::read);
  }

  @ParameterizedTest
  @MethodSource("characters")
  void anywhereInCloudConfTheCharacterIsNamedOrHarmless(int character) {
    assertNamedOrHarmless(CONF, character, this::readConf);
  }

  @Test
  void aNoBreakSpaceAfterAKeyIsNamedWithItsLineAndRetypingItHelps() {
    var pasted = "# a\u00a0note\n" + CLEAN.replace("user_id: ", "user_id:\u00a0");

    assertThatThrownBy(() -> clouds.read(pasted))
        .hasMessageContainingAll("clouds.yaml:7:", "U+00A0 (no-break space)", "Retype")
        .hasMessageNotContaining("tabs");
    assertThat(clouds.read(pasted.replace(":\u00a0", ": ")).warnings()).isEmpty();
  }

  @Test
  void aFileWithANoBreakSpaceAfterEveryKeyIsNotCalledEmpty() {
    assertThatThrownBy(
            () -> clouds.read(CLEAN.replace(": ", ":").replaceAll("(?m)^([^:]+):", "$1:\u00a0")))
        .hasMessageContaining("U+00A0");
  }

  @Test
  void anotherMistakeIsNotBlamedOnAHarmlessCharacter() {
    assertThatThrownBy(
            () -> clouds.read(CLEAN.replace("one", "o\u00a0ne").replace("secret", "a: b")))
        .hasMessageContaining("clouds.yaml:7: this is not valid YAML");
  }

  @Test
  void aSecretKeepsTheCharacterAndARejectedLoginPointsToIt() {
    for (var access :
        List.of(
            clouds.read(CLEAN.replace("secret", "secret\u200b")),
            readConf(CONF.replace("secret", "secret\u200b")))) {
      assertThat(access.credentials().identity().secret().revealed()).isEqualTo("secret\u200b");
      assertThat(access.credentials().advice()).contains("invisible").doesNotContain("200B");
      assertThat(access.warnings()).isEmpty();
    }
  }

  private Access readConf(String text) {
    return Access.of(
        CloudConfig.parse(text, List.of()),
        new Host(Map.of(), clouds.root(), clouds.root()),
        new WatchedFiles());
  }

  /** Puts the character before each character of the file, and in place of each space. */
  private static void assertNamedOrHarmless(
      String file, int character, Function<String, Access> read) {
    var clean = read.apply(file);
    var name = "U+%04X".formatted(character);
    for (int at = 0; at < file.length(); at++) {
      // In the indentation a no-break space is read as a space, and one more is another mistake.
      boolean indents =
          character == 0xa0 && file.substring(file.lastIndexOf('\n', at - 1) + 1, at).isBlank();
      for (int replaced = indents ? 1 : 0;
          replaced <= (file.charAt(at) == ' ' ? 1 : 0);
          replaced++) {
        var pasted =
            file.substring(0, at) + Character.toString(character) + file.substring(at + replaced);
        try {
          var access = read.apply(pasted);
          if (!access.credentials().equals(clean.credentials())
              || !access.endpoints().equals(clean.endpoints())) {
            assertThat(warnings(access) + access.credentials().advice())
                .as(pasted)
                .containsAnyOf(name, "password has an invisible");
          }
        } catch (ConfigException refusal) {
          assertThat(refusal.getMessage()).as(pasted).contains(name);
        }
      }
    }
  }
}
