package occm.core.route;

import occm.core.net.Cidr;
import occm.core.net.Ip;

/** An entry of the router's table. */
public record Route(Cidr destination, Ip nextHop) {
  @Override
  public String toString() {
    return destination + " via " + nextHop;
  }
}
