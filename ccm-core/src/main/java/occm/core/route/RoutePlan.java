package occm.core.route;

import java.util.List;
import java.util.Map;
import occm.core.model.Node;
import occm.core.problem.Problem;

/**
 * The steps that make the routes match the Nodes.
 *
 * @param unroutable Nodes with a pod range that no step can route
 */
public record RoutePlan(List<RouteStep> steps, Map<Node, Problem> unroutable) {}
