package occm.app.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import occm.core.safety.Mode;
import org.junit.jupiter.api.Test;

class ModeGaugeTest {
  @Test
  void exactlyTheCurrentModeIsOne() {
    var registry = new SimpleMeterRegistry();
    var current = new AtomicReference<>(Mode.REPAIR);
    ModeGauge.register(current::get, registry);

    for (var mode : Mode.values()) {
      current.set(mode);

      assertThat(registry.get("occm_mode").gauges())
          .hasSize(3)
          .filteredOn(gauge -> gauge.value() != 0)
          .map(gauge -> gauge.getId().getTag("mode") + " " + gauge.value())
          .containsExactly(mode.name().toLowerCase(Locale.ROOT) + " 1.0");
    }
  }
}
