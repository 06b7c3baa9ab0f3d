package occm.app.lifecycle;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import java.util.function.Supplier;
import occm.core.safety.Mode;

/** Publishes {@code [Global] mode}, which changes while the process runs. */
final class ModeGauge {
  private ModeGauge() {}

  static void register(Supplier<Mode> current, MeterRegistry registry) {
    for (var mode : Mode.values()) {
      Gauge.builder("occm_mode", () -> current.get() == mode ? 1 : 0)
          .description("1 for the mode that cloud.conf sets, and 0 for the others.")
          .tag("mode", mode.name().toLowerCase(Locale.ROOT))
          .register(registry);
    }
  }
}
