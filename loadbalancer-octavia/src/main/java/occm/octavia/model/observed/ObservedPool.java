package occm.octavia.model.observed;

import java.util.List;
import java.util.Optional;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

/** The members and the monitor are left empty for a pool that is plainly another Service's. */
public record ObservedPool(Pool pool, List<Member> members, Optional<Monitor> monitor) {

  /** Whether several listeners have this pool as their default. */
  public boolean isShared() {
    return pool.listeners().size() > 1;
  }
}
