package occm.openstack.session;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Upstream's three API metrics, and one that shows an outage. Each attempt counts, since each is
 * load on the cloud.
 */
final class ApiMetrics {
  private record Meters(Timer duration, Counter requests, Counter errors) {}

  /** The default buckets of Prometheus's Go client. */
  private static final List<Duration> BUCKETS =
      IntStream.of(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000)
          .mapToObj(Duration::ofMillis)
          .toList();

  private final MeterRegistry registry;
  private final Counter unserved;
  private final Map<String, Meters> byRequest = new ConcurrentHashMap<>();

  ApiMetrics(MeterRegistry registry) {
    this.registry = registry;
    this.unserved =
        Counter.builder("occm.openstack.unserved.requests")
            .description("Requests to OpenStack that got no answer, or a 401, 429 or 5xx.")
            .register(registry);
  }

  /** The status is 0 if no answer came. */
  void count(String request, Duration took, int status) {
    var meters = byRequest.computeIfAbsent(request, this::register);
    meters.duration().record(took);
    meters.requests().increment();
    if (status == 0 || status >= 400) {
      meters.errors().increment();
    }
    if (status == 0 || status == 401 || status == 429 || status >= 500) {
      unserved.increment();
    }
  }

  private Meters register(String request) {
    return new Meters(
        Timer.builder("openstack.api.request.duration")
            .description("How long requests to OpenStack took.")
            .serviceLevelObjectives(BUCKETS.toArray(Duration[]::new))
            .tag("request", request)
            .register(registry),
        counter("openstack.api.requests", "Requests sent to OpenStack.", request),
        counter(
            "openstack.api.request.errors",
            "Requests to OpenStack that did not succeed.",
            request));
  }

  private Counter counter(String name, String help, String request) {
    return Counter.builder(name).description(help).tag("request", request).register(registry);
  }
}
