package occm.core.route;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import occm.core.events.Events;
import occm.core.model.Node;
import occm.core.node.NodeWarnings;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the operator what routing did, and what it could not do. */
final class RouteReport {

  private static final Logger LOG = LoggerFactory.getLogger(RouteReport.class);

  private final Events events;
  private final NodeWarnings warnings;
  private final MeterRegistry meters;

  RouteReport(Events events, MeterRegistry meters, Timekeeper time) {
    this.events = events;
    this.warnings = new NodeWarnings(events, time);
    this.meters = meters;
    // Register the counters at 0, since Prometheus sees no increase in a counter that first appears
    // at 1.
    List.of("route", "address_pair").forEach(this::repairs);
  }

  void passStarted() {
    meters.counter("route_controller_route_sync").increment();
  }

  void done(List<RouteStep> steps) {
    steps.forEach(step -> LOG.info("Routing: {}", step.describe()));
    steps.stream().filter(RouteStep::repair).forEach(step -> repairs(step.resource()).increment());
    drift(steps)
        .forEach(
            (node, found) ->
                events.normal(
                    node.ref(),
                    "DriftRepaired",
                    "Repaired the Node's routing, which had " + found + "."));
  }

  void withheld(List<RouteStep> steps, Mode mode) {
    var modeText = "[Global] mode is " + mode.name().toLowerCase(Locale.ROOT);
    drift(steps)
        .forEach(
            (node, found) ->
                warnings.raise(
                    node,
                    new Problem(
                        Reason.DRIFT_DETECTED,
                        "The Node's routing has %s, and was left so because %s."
                            .formatted(found, modeText),
                        "Set it to repair.")));
    steps.stream()
        .filter(step -> !step.repair())
        .forEach(step -> LOG.info("Routing waits to {}, since {}", step.describe(), modeText));
  }

  void failed(RouteStep step, Problem problem) {
    var cause = "Could not %s. %s".formatted(step.describe(), problem.cause());
    step.node()
        .ifPresentOrElse(
            node ->
                warnings.raise(
                    node, new Problem(Reason.FAILED_TO_CREATE_ROUTE, cause, problem.fix())),
            () -> LOG.warn("{} {}", cause, problem.fix()));
  }

  void unroutable(Node node, Problem problem) {
    // Until it is initialised, a Node is not expected to have its addresses.
    if (!node.hasTaint(Node.UNINITIALIZED_TAINT)) {
      warnings.raise(node, problem);
    }
  }

  void unmanaged(Route route, Node node) {
    warnings.raise(
        node,
        new Problem(
            Reason.ROUTE_OUTSIDE_CLUSTER_CIDR,
            "The route to %s lies outside --cluster-cidr, so it is neither repaired nor removed."
                .formatted(route),
            "Make --cluster-cidr cover every Node's pod ranges."));
  }

  private Counter repairs(String resource) {
    return meters.counter("occm_drift_repairs", "resource", resource);
  }

  private static Map<Node, String> drift(List<RouteStep> steps) {
    return steps.stream()
        .filter(RouteStep::repair)
        .collect(
            groupingBy(
                step -> step.node().orElseThrow(),
                LinkedHashMap::new,
                Collectors.mapping(RouteStep::difference, joining(" and "))));
  }
}
