package occm.core.service;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import occm.core.model.ServiceName;

/** Counts Services by the reason of their condition. A reason that was seen once stays, as 0. */
final class ServicesByReason {
  private final MeterRegistry registry;
  private final Map<ServiceName, String> reasons = new ConcurrentHashMap<>();
  private final Set<String> registered = ConcurrentHashMap.newKeySet();

  ServicesByReason(MeterRegistry registry) {
    this.registry = registry;
    register("Ready");
  }

  /** Without a reason, the Service is no longer counted. */
  void set(ServiceName name, Optional<String> reason) {
    reasons.compute(name, (_, _) -> reason.orElse(null));
    reason.ifPresent(this::register);
  }

  private void register(String reason) {
    if (registered.add(reason)) {
      Gauge.builder(
              "occm_services_by_reason",
              () -> reasons.values().stream().filter(reason::equals).count())
          .description("Services of type LoadBalancer, by the reason of their Ready condition.")
          .tag("reason", reason)
          .register(registry);
    }
  }
}
