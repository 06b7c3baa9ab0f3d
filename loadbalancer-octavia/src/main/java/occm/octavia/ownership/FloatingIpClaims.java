package occm.octavia.ownership;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.Status;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.stored.Names;
import occm.openstack.octavia.LoadBalancer;

/** An owner's claim on every floating IP that was found for it. */
public record FloatingIpClaims(List<FloatingIpClaim> all, Status status) {
  public static FloatingIpClaims of(FloatingIpOwnership ownership, Observed observed) {
    return new FloatingIpClaims(
        observed.floatingIps().stream().map(ownership::claimOn).toList(),
        ownership.request().status());
  }

  public Optional<FloatingIpClaim> on(LoadBalancer root) {
    return onPort(root.vipPortId()).stream().findFirst();
  }

  /** A port can have one floating IP from each external network. */
  public List<FloatingIpClaim> onPort(String portId) {
    return all.stream()
        .filter(claim -> claim.ip().isAttached() && claim.ip().portId().equals(portId))
        .toList();
  }

  public Optional<FloatingIpClaim> at(String address) {
    return all.stream().filter(claim -> claim.address().equals(address)).findFirst();
  }

  /** The floating IPs on no load balancer that the owner must reuse or release. */
  public List<FloatingIpClaim> idle() {
    return all.stream()
        .filter(claim -> claim.isIdle() && (claim.isOwners() || status.holds(claim.address())))
        .toList();
  }

  /** The floating IP that a guest must attach again, since the host that would do it has gone. */
  public Optional<FloatingIpClaim> leftTo(Claim guest, Names names) {
    return idle().stream()
        .filter(_ -> guest.isGuest() && !guest.listeners().isEmpty() && guest.hasLostItsHost(names))
        .filter(claim -> claim.isAttachable() && claim.role() != FloatingIpClaim.Role.OWN)
        .filter(claim -> claim.ip().tags().contains(names.clusterTag()))
        .findFirst();
  }
}
