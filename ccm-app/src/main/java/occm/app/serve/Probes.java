package occm.app.serve;

import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers the probes as Kubernetes' components do, and counts the outcomes for /metrics/slis. */
final class Probes {
  private final Health health;
  private final PrometheusMeterRegistry slis =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Tags, AtomicInteger> latest = new ConcurrentHashMap<>();

  Probes(Health health) {
    this.health = health;
  }

  /** The type is healthz, livez or readyz. */
  Reply answer(String type, boolean verbose) {
    var results = health.run(type.equals("readyz"));
    results.forEach(result -> count(type, result));
    boolean passed = results.stream().allMatch(Health.Result::passed);
    if (passed && !verbose) {
      return Reply.text(200, "ok");
    }
    var lines =
        results.stream()
            .map(r -> (r.passed() ? "[+]%s ok\n" : "[-]%s failed\n").formatted(r.name()));
    return Reply.text(
        passed ? 200 : 500,
        lines.collect(joining()) + type + (passed ? " check passed\n" : " check failed\n"));
  }

  String scrape() {
    return slis.scrape();
  }

  private void count(String type, Health.Result result) {
    var tags = Tags.of("name", result.name(), "type", type);
    latest
        .computeIfAbsent(tags, _ -> slis.gauge("kubernetes_healthcheck", tags, new AtomicInteger()))
        .set(result.passed() ? 1 : 0);
    slis.counter(
            "kubernetes_healthchecks", tags.and("status", result.passed() ? "success" : "error"))
        .increment();
  }
}
