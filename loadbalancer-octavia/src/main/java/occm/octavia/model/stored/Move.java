package occm.octavia.model.stored;

import java.util.List;

/** A change of address that the user asked for, while it is under way. */
public sealed interface Move {
  /** The VIPs are empty if the old load balancer had already gone. */
  record From(List<String> vips) implements Move {}

  /** The status still has the addresses of another implementation, such as MetalLB. */
  record FromElsewhere() implements Move {}

  default List<String> oldVips() {
    return this instanceof From(var vips) ? vips : List.of();
  }
}
