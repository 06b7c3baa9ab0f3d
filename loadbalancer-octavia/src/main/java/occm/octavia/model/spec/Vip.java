package occm.octavia.model.spec;

import java.util.Optional;
import occm.core.net.IpFamily;
import occm.octavia.model.SubnetPattern;

/**
 * One address of a load balancer. Unset text is empty.
 *
 * @param internalRespelt whether the VIP is internal only by a spelling, such as {@code True}, that
 *     upstream reads as false
 * @param subnetIsClusters whether the subnet is that of {@code [LoadBalancer]}, for every Service
 * @param requested {@code floating-ip} or {@code spec.loadBalancerIP}: the floating IP if the VIP
 *     gets one, or else the VIP
 */
public record Vip(
    IpFamily family,
    boolean internal,
    boolean internalRespelt,
    String portId,
    String subnetId,
    String networkId,
    boolean subnetIsClusters,
    Optional<String> requested,
    Floating floating) {

  /**
   * Where the floating IP comes from, and whether it outlives the owner.
   *
   * @param pinned whether to replace a floating IP that is not at the requested address
   */
  public record Floating(
      String networkId,
      String subnetId,
      Optional<SubnetPattern> pattern,
      boolean keep,
      boolean pinned) {}

  /** IPv6 has no floating IPs. */
  public boolean wantsFloatingIp() {
    return !internal && family == IpFamily.IPV4;
  }

  public Vip as(IpFamily ip, boolean inside) {
    return new Vip(
        ip,
        inside,
        internalRespelt,
        portId,
        subnetId,
        networkId,
        subnetIsClusters,
        requested,
        floating);
  }

  /** The address that {@code floating-ip} asks for. */
  public Optional<String> pinnedAddress() {
    return requested.filter(_ -> floating.pinned() && wantsFloatingIp());
  }

  Vip at(String port, String subnet) {
    var floatingIp = requested.filter(_ -> wantsFloatingIp());
    return new Vip(
        family, internal, internalRespelt, port, subnet, "", false, floatingIp, floating);
  }

  public Vip on(String subnet) {
    return new Vip(
        family, internal, internalRespelt, portId, subnet, networkId, false, requested, floating);
  }
}
