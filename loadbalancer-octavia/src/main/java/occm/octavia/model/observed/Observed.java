package occm.octavia.model.observed;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.Capabilities;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.OctaviaVersion;

/**
 * Everything in the cloud that may be an owner's. The ownership rules decide.
 *
 * @param floatingIps floating IPs with the owner's tag, on its VIPs, or at an address that the
 *     owner has or asks for
 * @param groups security groups with the Service's UID in their name
 * @param namesakeGroups security groups with the Service's name but another UID; read only when the
 *     Service takes over an earlier Service's load balancer
 * @param ports left empty unless something depends on them
 */
public record Observed(
    OctaviaVersion version,
    boolean taggableFloatingIps,
    List<ObservedLoadBalancer> loadBalancers,
    List<FloatingIp> floatingIps,
    List<SecurityGroup> groups,
    List<SecurityGroup> namesakeGroups,
    PortView ports) {

  public Optional<FloatingIp> floatingIpOn(LoadBalancer loadBalancer) {
    return floatingIps.stream()
        .filter(ip -> ip.isAttached() && ip.portId().equals(loadBalancer.vipPortId()))
        .findFirst();
  }

  public Optional<FloatingIp> floatingIpAt(String address) {
    return floatingIps.stream().filter(ip -> ip.floatingIpAddress().equals(address)).findFirst();
  }

  /** The floating IP, or else the VIP. */
  public String addressOf(LoadBalancer root) {
    return floatingIpOn(root).map(FloatingIp::floatingIpAddress).orElse(root.vipAddress());
  }

  /** Whether this load balancer's provider, which need not be the wanted one, probes by port. */
  public boolean probesByPort(LoadBalancer root) {
    return new Capabilities(version, root.provider()).has(Capabilities.Feature.PROBES_BY_PORT);
  }
}
