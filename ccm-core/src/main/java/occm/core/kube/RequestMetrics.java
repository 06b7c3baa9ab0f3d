package occm.core.kube;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.stream.IntStream;

/** client-go's metrics of requests to the API server. */
record RequestMetrics(MeterRegistry registry) {
  private static final Duration[] BUCKETS =
      IntStream.of(5, 25, 100, 250, 500, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  void throttled(KubeRequest request, Duration wait) {
    timer("rest_client_rate_limiter_duration", request).record(wait);
  }

  /** The code is the HTTP status, or {@code <error>} if no whole answer came. */
  void ended(KubeRequest request, String code, Duration took) {
    registry
        .counter(
            "rest_client_requests",
            "code",
            code,
            "host",
            request.uri().getAuthority(),
            "method",
            request.method())
        .increment();
    timer("rest_client_request_duration", request).record(took);
  }

  private Timer timer(String name, KubeRequest request) {
    return Timer.builder(name)
        .tags("host", request.uri().getAuthority(), "verb", request.method())
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }
}
