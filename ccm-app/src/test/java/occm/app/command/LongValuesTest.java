package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongValuesTest extends Shell {
  @ParameterizedTest
  @CsvSource({
    "explain web, 2500",
    "plan, 2500",
    "explain web -o json, 64500",
    "plan -o json, 64500"
  })
  void aValueOf250000CharactersIsCut(String command, int longestLine) {
    node("a");
    service("web", "'loadbalancer.openstack.org/node-selector': '" + "x".repeat(250_000) + "'");

    var out = run(command.split(" ")).out();

    assertThat(out).contains("xxxxxxxx");
    assertThat(out.lines().mapToInt(String::length).max().orElseThrow()).isLessThan(longestLine);
  }
}
