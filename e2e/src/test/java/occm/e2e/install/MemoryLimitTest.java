package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Quantity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The chart refuses a memory limit that would kill the controller, however it is written. */
class MemoryLimitTest {
  @ParameterizedTest
  @ValueSource(strings = {"64Mi", "64M", "0.05Gi", "65536Ki", "67108864", "\"64e6\"", "512m"})
  void aLimitThatWouldKillTheControllerIsRefused(String limit) {
    assertThat(Chart.refusal(limited(limit)))
        .containsPattern("resources.limits.memory is .* Set at least \\d+Mi");
  }

  @ParameterizedTest
  @ValueSource(strings = {"80Mi", "0.25Gi", "1G", "1Pi", "268435456", "\"2e8\"", "0"})
  void aLimitThatFitsIsKept(String limit) {
    assertThat(Chart.render(limited(limit)).container().getResources().getLimits().get("memory"))
        .isEqualTo(new Quantity(limit.replace("\"", "")));
  }

  @Test
  void theFigureInTheRefusalIsTheLeastThatIsTaken() {
    var least = Chart.leastMemoryLimit();
    long bytes = new Quantity(least).getNumericalAmount().longValueExact();

    assertThat(Chart.render(limited(least)).container().getResources().getLimits()).hasSize(1);
    assertThat(Chart.refusal(limited("" + (bytes - 1)))).contains(least);
  }

  @Test
  void theNativeImageTakesALowerLimit() {
    var image = "image: {tag: 0.1.0-native}\n";

    assertThat(Chart.render(image + limited("64Mi")).container().getResources().getLimits())
        .hasSize(1);
    assertThat(Chart.refusal(image + limited("63Mi"))).contains("Set at least 64Mi");
  }

  private static String limited(String memory) {
    return "resources: {limits: {memory: " + memory + "}}";
  }
}
