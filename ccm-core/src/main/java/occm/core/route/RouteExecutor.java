package occm.core.route;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.route.RouteStep.Action;

/** Executes a plan's steps, in one batch for each kind of action. */
final class RouteExecutor {
  private RouteExecutor() {}

  /**
   * Returns the steps that failed, and those that were skipped because an earlier step for the same
   * destination failed.
   */
  static Map<RouteStep, Problem> execute(
      List<RouteStep> steps, Routes routes, Routes.NextHopPorts nextHopPorts) {
    var blocked = new HashMap<Cidr, Problem>();
    var failed = new LinkedHashMap<RouteStep, Problem>();
    for (var action : Action.values()) {
      var ofKind = steps.stream().filter(step -> step.action() == action).toList();
      var batch =
          ofKind.stream()
              .map(RouteStep::route)
              .filter(route -> !blocked.containsKey(route.destination()))
              .toList();
      if (!batch.isEmpty()) {
        var failures =
            switch (action) {
              case REMOVE_PAIR -> nextHopPorts.editPairs(List.of(), batch);
              case REMOVE_ROUTE -> routes.remove(batch);
              case ADD_ROUTE -> routes.add(batch);
              case ADD_PAIR -> nextHopPorts.editPairs(batch, List.of());
            };
        failures.forEach((route, problem) -> blocked.put(route.destination(), problem));
      }
      ofKind.forEach(
          step ->
              Optional.ofNullable(blocked.get(step.route().destination()))
                  .ifPresent(problem -> failed.put(step, problem)));
    }
    return failed;
  }
}
