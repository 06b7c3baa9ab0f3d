package occm.core.route;

import java.util.Optional;
import occm.core.model.Node;
import occm.core.safety.Mode;

/**
 * One change to the router, or to the port of a route's next hop.
 *
 * @param node whose pod range the destination is, if any Node's
 * @param repair whether it undoes a change made in the cloud, not one made in Kubernetes
 */
public record RouteStep(Action action, Route route, Optional<Node> node, boolean repair) {
  /**
   * In the order of execution. Address pairs are found through their routes, so a pair is added
   * after its route and removed before it.
   */
  public enum Action {
    REMOVE_PAIR,
    REMOVE_ROUTE,
    ADD_ROUTE,
    ADD_PAIR
  }

  public boolean isAllowedIn(Mode mode) {
    return mode == Mode.REPAIR || (mode == Mode.REPORT && !repair);
  }

  public String describe() {
    return switch (action) {
      case REMOVE_PAIR ->
          "remove the address pair %s from the port of %s"
              .formatted(route.destination(), route.nextHop());
      case REMOVE_ROUTE -> "remove the route to " + route;
      case ADD_ROUTE -> "add the route to " + route;
      case ADD_PAIR ->
          "add the address pair %s to the port of %s"
              .formatted(route.destination(), route.nextHop());
    };
  }

  /** What is wrong in the cloud until this step is taken. */
  String difference() {
    return switch (action) {
      case REMOVE_PAIR ->
          "a stray address pair %s on the port of %s"
              .formatted(route.destination(), route.nextHop());
      case REMOVE_ROUTE -> "a stray route to " + route;
      case ADD_ROUTE -> "no route to " + route;
      case ADD_PAIR ->
          "no address pair %s on the port of %s".formatted(route.destination(), route.nextHop());
    };
  }

  public String resource() {
    return action == Action.ADD_ROUTE || action == Action.REMOVE_ROUTE ? "route" : "address_pair";
  }
}
