package occm.app.wiring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import occm.app.flags.FlagValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllerTest {
  private static String enabledBy(String line) {
    return Controller.enabledBy(FlagValues.parse(List.of(line.split(" ")))).stream()
        .map(Controller::alias)
        .collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--v=2 | cloud-node cloud-node-lifecycle service route",
        "--controllers=*,-cloud-node | cloud-node-lifecycle service route",
        "--controllers=service-lb-controller,cloud-node-controller | cloud-node service",
        "--controllers=route,-node-route-controller | route",
        "--controllers=-route,route,* | cloud-node cloud-node-lifecycle service",
        "--controllers=-route | ''",
        "--controllers=route,service --configure-cloud-routes=false | service"
      })
  void theFirstMentionDecidesAndTheStarCoversTheRest(String line, String enabled) {
    assertThat(enabledBy(line)).isEqualTo(enabled);
  }

  @Test
  void anUnknownControllerIsRefused() {
    assertThatThrownBy(() -> enabledBy("--controllers=*,-services"))
        .hasMessageContainingAll("\"services\"", "Choose from cloud-node");
  }
}
