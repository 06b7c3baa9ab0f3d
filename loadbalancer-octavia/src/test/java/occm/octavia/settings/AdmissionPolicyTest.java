package occm.octavia.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.settings.ValueType;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class AdmissionPolicyTest {
  private static final List<String> TYPED =
      List.of("|0|1|6|9|a|f|g|A|Z|_|-|+|.|,|:|/|*| |\t|\n|\u00a0|\u2003|é".split("\\|"));
  private static final JsonNode VALUES =
      new YAMLMapper().readTree(Path.of("src/test/resources/annotation-values.yaml"));

  static Stream<Named<Setting<?>>> oneOfEachType() {
    var seen = new HashSet<String>();
    return Annotations.ALL.stream()
        .filter(setting -> seen.add(setting.type.expected()))
        .map(setting -> Named.of(setting.shortName(), setting));
  }

  @Test
  void theChartsFileIsUpToDate() throws IOException {
    var file = Path.of("../manifests/chart/files/admission.yaml");
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(file, AdmissionPolicy.file());
    }

    assertThat(Files.readString(file))
        .as("To renew the admission policy, run this test with -Ddocs.update")
        .isEqualTo(AdmissionPolicy.file());
  }

  @Test
  void aTypeWithoutARuleIsNamed() {
    var setting =
        new Setting<>(
            "colour", ValueType.of(ValueType.Kind.TEXT, "a colour", Optional::of), "", "");

    assertThatThrownBy(() -> AdmissionRule.of(setting))
        .hasMessageContainingAll(
            "\"a colour\"", "loadbalancer.openstack.org/colour", "AdmissionRule.RULES");
  }

  @ParameterizedTest
  @MethodSource("oneOfEachType")
  void theRuleAgreesWithTheParserOnTheTableAndOnEveryTypo(Setting<?> setting) {
    var accepts = AdmissionRule.of(setting).accepts();
    var good = values(setting, "good");
    var bad = values(setting, "bad");
    var typos =
        Stream.concat(good.stream(), bad.stream())
            .filter(value -> value.length() < 60)
            .flatMap(AdmissionPolicyTest::typos);

    assertThat(good)
        .as("The good values of \"%s\" in annotation-values.yaml", setting.type.expected())
        .isNotEmpty()
        .allMatch(accepts.and(value -> setting.type.parse(value).isPresent()));
    assertThat(bad).noneMatch(accepts.or(value -> setting.type.parse(value).isPresent()));
    assertThat(
            typos
                .filter(value -> accepts.test(value) != setting.type.parse(value).isPresent())
                .limit(20))
        .as("Values on which the rule and the parser disagree")
        .isEmpty();
  }

  private static List<String> values(Setting<?> setting, String verdict) {
    var repeat = Pattern.compile("<(\\d+)\\*(.+?)>");
    return VALUES
        .path(setting.type.expected())
        .path(verdict)
        .valueStream()
        .map(
            value ->
                repeat
                    .matcher(value.asString())
                    .replaceAll(found -> found.group(2).repeat(Integer.parseInt(found.group(1)))))
        .toList();
  }

  /** Each value that has one character more, less or other. An empty one counts as absent. */
  private static Stream<String> typos(String value) {
    var typos = new LinkedHashSet<String>();
    for (int at = 0; at <= value.length(); at++) {
      for (var typed : TYPED) {
        var start = value.substring(0, at) + typed;
        typos.add(start + value.substring(at));
        typos.add(start + value.substring(Math.min(at + 1, value.length())));
      }
    }
    return typos.stream().filter(typo -> !typo.isEmpty());
  }
}
