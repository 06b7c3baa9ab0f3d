package occm.openstack.instances;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelValuesTest {
  @ParameterizedTest
  @CsvSource({
    "Zone A (old), Zone-A-old",
    "nova, nova",
    "_a.b_, a.b",
    "Zürich, Z-rich",
    "' / ', ''"
  })
  void runsOfOtherCharactersBecomeOneDash(String name, String label) {
    assertThat(LabelValues.sanitise(name)).isEqualTo(label);
  }

  @Test
  void theCutComesBeforeTheTrim() {
    assertThat(LabelValues.sanitise("a".repeat(62) + " b")).isEqualTo("a".repeat(62));
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.strings().withChars("aZ9-_. /é\n").ofMaxLength(100);
  }

  @Property(tries = 500, seed = "3")
  void anyNameGivesAValueThatKubernetesAccepts(@ForAll("names") String name) {
    assertThat(LabelValues.sanitise(name))
        .matches("([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?");
  }
}
