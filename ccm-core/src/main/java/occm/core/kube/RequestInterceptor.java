package occm.core.kube;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;

/**
 * Applies the rate limit and the write guard to each request to the API server, and records its
 * metrics.
 */
final class RequestInterceptor implements Interceptor {
  private static final Duration[] BUCKETS =
      IntStream.of(5, 25, 100, 250, 500, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);
  private static final Duration LONGER_THAN_ANY_REQUEST = Duration.ofMinutes(5);

  private final TokenBucket bucket;
  private final WriteGuard guard;
  private final Timekeeper time;
  private final MeterRegistry registry;
  private final Map<UUID, Duration> sent = new ConcurrentHashMap<>();

  RequestInterceptor(
      TokenBucket bucket, WriteGuard guard, Timekeeper time, MeterRegistry registry) {
    this.bucket = bucket;
    this.guard = guard;
    this.time = time;
    this.registry = registry;
  }

  @Override
  public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
    var wait = bucket.reserve();
    try {
      time.sleep(wait);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new ProblemException("Stopping", "The process is stopping.", "");
    }
    timer("rest_client_rate_limiter_duration", request).record(wait);
    if (!request.method().equals("GET")) {
      guard.check();
    }
  }

  /**
   * Records the start time here, since the request that {@link #before} sees has another ID than
   * its response.
   */
  @Override
  public AsyncBody.Consumer<List<ByteBuffer>> consumer(
      AsyncBody.Consumer<List<ByteBuffer>> body, HttpRequest request) {
    var now = time.elapsed();
    // fabric8 has no callback for an abandoned request, so drop old entries.
    sent.values().removeIf(since -> now.minus(since).compareTo(LONGER_THAN_ANY_REQUEST) > 0);
    sent.put(request.id(), now);
    return body;
  }

  @Override
  public void after(
      HttpRequest request, HttpResponse<?> response, AsyncBody.Consumer<List<ByteBuffer>> body) {
    count(request, String.valueOf(response.code()));
  }

  @Override
  public void afterConnectionFailure(HttpRequest request, Throwable failure) {
    count(request, "<error>");
  }

  private void count(HttpRequest request, String code) {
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
    var since = sent.remove(request.id());
    if (since != null) {
      timer("rest_client_request_duration", request).record(time.elapsed().minus(since));
    }
  }

  private Timer timer(String name, HttpRequest request) {
    return Timer.builder(name)
        .tags("host", request.uri().getAuthority(), "verb", request.method())
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }
}
