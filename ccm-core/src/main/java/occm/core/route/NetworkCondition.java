package occm.core.route;

import occm.core.model.Condition;
import occm.core.model.Node;

/** The two states in which the route controller leaves a Node's {@code NetworkUnavailable}. */
public enum NetworkCondition {
  ROUTED("False", "RouteCreated", "RouteController created a route"),
  UNROUTED("True", "NoRouteCreated", "RouteController failed to create a route");

  private final String status;
  private final String reason;
  private final String message;

  NetworkCondition(String status, String reason, String message) {
    this.status = status;
    this.reason = reason;
    this.message = message;
  }

  public Condition condition() {
    return new Condition(status, reason, message);
  }

  public boolean isOn(Node node) {
    return node.networkUnavailable()
        .filter(found -> found.status().equals(status) && found.reason().equals(reason))
        .isPresent();
  }
}
