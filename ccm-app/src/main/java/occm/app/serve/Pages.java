package occm.app.serve;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import occm.app.flags.FlagValues;
import tools.jackson.databind.json.JsonMapper;

/** What the secure port serves to a caller who has been let in. */
public final class Pages {
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";
  private static final Set<String> PATHS =
      Set.of(
          "/healthz",
          "/livez",
          "/readyz",
          "/metrics",
          "/metrics/slis",
          "/configz",
          "/debug/flags/v");

  private final Probes probes;
  private final Supplier<String> metrics;
  private final FlagValues flags;
  private final IntConsumer verbosity;

  public Pages(Health health, Supplier<String> metrics, FlagValues flags, IntConsumer verbosity) {
    this.probes = new Probes(health);
    this.metrics = metrics;
    this.flags = flags;
    this.verbosity = verbosity;
  }

  boolean has(String path) {
    return PATHS.contains(path);
  }

  Reply answer(String verb, String path, Set<String> parameters, String body) {
    if (!(path.equals("/debug/flags/v") ? List.of("put") : List.of("get", "head")).contains(verb)) {
      return Reply.text(405, "Method not allowed");
    }
    boolean verbose = parameters.contains("verbose");
    return switch (path) {
      // Upstream has no /readyz and ignores ?ready, so /healthz?ready works as a readiness probe
      // for both controllers.
      case "/healthz" ->
          probes.answer(parameters.contains("ready") ? "readyz" : "healthz", verbose);
      case "/livez", "/readyz" -> probes.answer(path.substring(1), verbose);
      case "/metrics" -> new Reply(200, PROMETHEUS_TEXT, metrics.get());
      case "/metrics/slis" -> new Reply(200, PROMETHEUS_TEXT, probes.scrape());
      case "/configz" ->
          new Reply(
              200,
              "application/json",
              JsonMapper.shared().writeValueAsString(Map.of("flags", flags.effective())));
      case "/debug/flags/v" -> setVerbosity(body.strip());
      default -> throw new IllegalArgumentException(path);
    };
  }

  private Reply setVerbosity(String level) {
    if (!level.matches("\\d{1,2}")) {
      return Reply.text(400, "Send a level such as 4 as the body.");
    }
    verbosity.accept(Integer.parseInt(level));
    return Reply.text(200, "The log level is now " + level + ".");
  }
}
