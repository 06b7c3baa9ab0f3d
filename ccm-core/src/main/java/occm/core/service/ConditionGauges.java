package occm.core.service;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import occm.core.model.Condition;
import occm.core.model.ServiceName;

/** One series for each Service, with the status and the reason of its condition. */
final class ConditionGauges {
  private final MeterRegistry registry;
  private final Map<ServiceName, Meter> shown = new ConcurrentHashMap<>();

  ConditionGauges(MeterRegistry registry) {
    this.registry = registry;
  }

  /** Without a condition, the Service's series goes. Calls for one Service must not overlap. */
  void set(ServiceName name, Optional<Condition> condition) {
    var before = shown.get(name);
    var after =
        condition
            .map(found -> before != null && shows(before, found) ? before : gauge(name, found))
            .orElse(null);
    shown.compute(name, (_, _) -> after);
    if (before != null && !before.equals(after)) {
      registry.remove(before);
    }
  }

  /** Micrometer warns of a gauge that is registered twice. */
  private static boolean shows(Meter gauge, Condition condition) {
    return condition.status().equals(gauge.getId().getTag("status"))
        && condition.reason().equals(gauge.getId().getTag("reason"));
  }

  private Meter gauge(ServiceName name, Condition condition) {
    return Gauge.builder("occm_service_condition", () -> 1)
        .description("The status and the reason of a Service's Ready condition.")
        .tags("namespace", name.namespace(), "service", name.name())
        .tags("status", condition.status(), "reason", condition.reason())
        .register(registry);
  }
}
