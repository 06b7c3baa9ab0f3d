package occm.octavia.ownership;

import java.util.Optional;
import occm.openstack.network.FloatingIp;

/**
 * What an owner may do with one floating IP.
 *
 * @param keep whether the floating IP must stay in the project once the owner stops using it
 * @param roleOnceDetached the role that the floating IP would have if detached
 * @param uninvited present if the floating IP is someone else's and an invitation is missing
 */
public record FloatingIpClaim(
    FloatingIp ip,
    Role role,
    Place place,
    boolean keep,
    Role roleOnceDetached,
    Optional<Uninvited> uninvited) {
  public enum Role {
    /** Made for this owner, or handed over to this owner. */
    OWN,
    /** Made by this cluster for a host that has left. The owner was that host's guest. */
    INHERITED,
    /** Left by an earlier Service. The owner may use the floating IP, but never deletes it. */
    KEPT,
    /** Allocated by hand. The owner may use the floating IP, but never deletes it. */
    FREE,
    /** The owner may not touch the floating IP. */
    ANOTHERS
  }

  public enum Place {
    NOWHERE,
    /** On the port of port-id, which outlives its load balancer and has no other use. */
    USERS_PORT,
    OWN_VIP,
    /** On the VIP of a load balancer that the owner is a guest of. */
    SHARED_VIP,
    ELSEWHERE;

    boolean isIdle() {
      return this == NOWHERE || this == USERS_PORT;
    }
  }

  public String address() {
    return ip.floatingIpAddress();
  }

  /** Whether the owner is the one to release the floating IP, or to keep it. */
  public boolean isOwners() {
    return role == Role.OWN || role == Role.INHERITED;
  }

  public boolean mayUse() {
    return role != Role.ANOTHERS;
  }

  /** Whether the floating IP leads to no load balancer, and the owner may use it. */
  public boolean isIdle() {
    return mayUse() && place.isIdle();
  }

  public boolean isAttachable() {
    return mayUse() && place == Place.NOWHERE;
  }
}
