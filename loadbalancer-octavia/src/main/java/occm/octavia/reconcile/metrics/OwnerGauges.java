package occm.octavia.reconcile.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import occm.octavia.model.Owner;

/** A gauge that has some series for each owner. Calls for one owner must not overlap. */
final class OwnerGauges {
  private record Series(Meter meter, AtomicInteger value) {}

  private final MeterRegistry meters;
  private final String name;
  private final String description;
  private final Map<Owner, Map<Tags, Series>> shown = new ConcurrentHashMap<>();

  OwnerGauges(MeterRegistry meters, String name, String description) {
    this.meters = meters;
    this.name = name;
    this.description = description;
  }

  /** Replaces the owner's series. One that stays is not registered anew, so no scrape misses it. */
  void set(Owner owner, Map<Tags, Integer> values) {
    var stale = new HashMap<>(shown.getOrDefault(owner, Map.of()));
    var current = new HashMap<Tags, Series>();
    values.forEach(
        (labels, value) -> {
          var series =
              Optional.ofNullable(stale.remove(labels))
                  .orElseGet(() -> register(owner, labels, value));
          series.value().set(value);
          current.put(labels, series);
        });
    stale.values().forEach(series -> meters.remove(series.meter()));
    shown.compute(owner, (_, _) -> current.isEmpty() ? null : current);
  }

  private Series register(Owner owner, Tags labels, int first) {
    var value = new AtomicInteger(first);
    return new Series(
        Gauge.builder(name, value::get)
            .description(description)
            .tags("namespace", owner.namespace(), "service", owner.name())
            .tags(labels)
            .register(meters),
        value);
  }
}
