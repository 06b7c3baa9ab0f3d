package occm.core.route;

import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.core.model.Node;
import occm.core.net.Ip;
import occm.core.problem.Problem;

/** The cloud's router. A read that fails throws a {@code ProblemException}. */
public interface Routes {
  /** The ports that were read together, and the means to change their address pairs. */
  interface NextHopPorts {
    Map<Ip, NextHopPort> byAddress();

    /** Edits the pair for each route's destination on its next hop. Returns the failures. */
    Map<Route, Problem> editPairs(List<Route> add, List<Route> remove);
  }

  /** False for another provider's Node, which is left alone. Asks nothing of the cloud. */
  boolean manages(Node node);

  List<Route> list();

  /**
   * Finds the ports on the router's subnets that have these addresses. An address without a port is
   * left out.
   */
  NextHopPorts nextHopPorts(Set<Ip> addresses);

  /** Shares writes among the routes. Returns the failures. */
  Map<Route, Problem> add(List<Route> routes);

  /** As {@link #add}. */
  Map<Route, Problem> remove(List<Route> routes);
}
