package occm.octavia.reconcile.metrics;

import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import occm.octavia.model.Owner;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.plan.Plan;

/** When each certificate expires that a load balancer serves from a Secret. */
public final class CertificateGauges {
  private final MeterRegistry meters;
  private final Map<Owner, Shown> shown = new ConcurrentHashMap<>();

  private record Shown(Map<String, Instant> expiries, List<Gauge> gauges) {}

  public CertificateGauges(MeterRegistry meters) {
    this.meters = meters;
  }

  public void observe(Plan plan) {
    var owner = plan.request().owner();
    // The listeners of a pending load balancer are not read.
    if (plan.pending().isPresent() && !plan.request().deleting()) {
      return;
    }
    var expiries =
        plan.certificates().stream()
            .collect(
                toMap(
                    one -> one.use().name(),
                    StoredCertificate::expiry,
                    BinaryOperator.minBy(Comparator.<Instant>naturalOrder())));
    var before = shown.getOrDefault(owner, new Shown(Map.of(), List.of()));
    if (!before.expiries().equals(expiries)) {
      before.gauges().forEach(meters::remove);
      var gauges =
          expiries.entrySet().stream()
              .map(
                  one ->
                      Gauge.builder(
                              "occm_certificate_expiry_timestamp_seconds",
                              one.getValue()::getEpochSecond)
                          .description(
                              "When the certificate expires that a Service's load balancer has from a Secret.")
                          .tags(
                              "namespace",
                              owner.namespace(),
                              "service",
                              owner.name(),
                              "secret",
                              one.getKey())
                          .register(meters))
              .toList();
      shown.compute(owner, (_, _) -> gauges.isEmpty() ? null : new Shown(expiries, gauges));
    }
  }
}
