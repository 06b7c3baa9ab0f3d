package occm.e2e.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The chart has a value for each cloud.conf key that upstream lacks. The keys are read from the
 * reference page, which another test holds to the controller's catalogue.
 */
class ChartKeysTest {
  private record Key(String name, String type, String fallback) {}

  /**
   * @param named whether its header takes a name, as in {@code [LoadBalancerClass "name"]}
   */
  private record Section(String title, boolean named, List<Key> ownKeys) {
    String value() {
      return Character.toLowerCase(title.charAt(0)) + title.substring(1);
    }
  }

  @Test
  void valuesYamlListsEveryKeyOfOurOwn() throws IOException {
    var block = new StringBuilder("\ncloudConfig:\n");
    for (var section : sections()) {
      block.append("  %s:\n".formatted(section.value()));
      for (var key : section.ownKeys()) {
        var fallback = key.fallback().isEmpty() ? "" : "; default " + key.fallback();
        var line = section.named() ? "    # NAME: {%s: ...}  # %s%s\n" : "    %s:  # %s%s\n";
        block.append(line.formatted(key.name(), key.type(), fallback));
      }
    }
    var file = Chart.FOLDER.resolve("values.yaml");
    var text = Files.readString(file);
    int start = text.indexOf("\ncloudConfig:\n");
    var renewed =
        text.substring(0, start) + block + text.substring(text.indexOf("\n\n", start) + 1);
    if (Boolean.getBoolean("docs.update") && !renewed.equals(text)) {
      Files.writeString(file, renewed);
    }

    assertThat(Files.readString(file))
        .as("To renew values.yaml, run this test with -Ddocs.update")
        .contains("\n    mode:")
        .isEqualTo(renewed);
  }

  @Test
  void everySectionAndEveryKeyOfOurOwnReachesCloudConf() throws IOException {
    var values = new StringBuilder("cloudConfig:\n");
    var expected = new ArrayList<String>();
    for (var section : sections()) {
      var names =
          Stream.concat(Stream.of("any-key"), section.ownKeys().stream().map(Key::name))
              .sorted()
              .toList();
      // Any text would do, but the chart checks the mode.
      var keys = names.stream().map(name -> name + ": report").collect(joining(", ", "{", "}"));
      values.append(
          (section.named() ? "  %s: {one: %s}\n" : "  %s: %s\n").formatted(section.value(), keys));
      expected.add(
          (section.named() ? "[%s \"one\"]\n" : "[%s]\n").formatted(section.title())
              + names.stream().map(name -> name + " = \"report\"\n").collect(joining()));
    }

    assertThat(Chart.render(values.toString()).cloudConf())
        .as("A new section goes into occm.sections, in templates/_cloud-conf.tpl")
        .contains(expected);
  }

  @Test
  void keysThatAreLeftEmptyAreNotWritten() {
    assertThat(Chart.render("").cloudConf().lines())
        .containsExactly("[Global]", "[Networking]", "[LoadBalancer]", "[Metadata]", "[Route]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pause  | ''                                | must be repair, report or paused
          paused | secret: {create: false}           | secret.create is off
          Report | secret: {enabled: false}          | secret.enabled is off
          paused | cloudConfigContents: "[Global]"   | cloudConfigContents is set
          """)
  void aModeThatWouldNotTakeEffectIsRefused(String mode, String other, String cause) {
    assertThat(Chart.refusal("cloudConfig: {global: {mode: %s}}\n%s".formatted(mode, other)))
        .contains("cloudConfig.global.mode", cause);
  }

  private static List<Section> sections() throws IOException {
    var page = Files.readString(Repository.file("docs/reference/cloud-conf.md"));
    var row = Pattern.compile("(?m)^\\| `([\\w-]+)`† \\|([^|]*)\\|([^|]*)\\|");
    return Stream.of(page.split("\n## `\\["))
        .skip(1)
        .map(
            part ->
                new Section(
                    part.split("\\W", 2)[0],
                    part.matches("(?s)\\w+ \".*"),
                    row.matcher(part)
                        .results()
                        .map(key -> new Key(key.group(1), cell(key.group(2)), cell(key.group(3))))
                        .toList()))
        .toList();
  }

  private static String cell(String markdown) {
    return markdown.replace("`", "").strip();
  }
}
