package occm.octavia.model.observed;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.net.Ip;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Network;
import occm.openstack.network.Port;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Offers;
import occm.openstack.quota.Quota;

/** A question about the cloud that a planner may need answered. {@code T} is the answer's type. */
@SuppressWarnings("UnusedTypeParameter")
public sealed interface Lookup<T> {
  record SubnetById(String id) implements Lookup<Optional<Subnet>> {}

  record SubnetsOfNetwork(String networkId) implements Lookup<List<Subnet>> {}

  record PortById(String id) implements Lookup<Optional<Port>> {}

  record PortsAt(List<String> networkIds, Set<Ip> addresses) implements Lookup<List<Port>> {}

  /** The ports of the cluster's Nodes. */
  record ServerPorts() implements Lookup<PortView> {}

  record HasRouters() implements Lookup<Boolean> {}

  /** The ID of the external network that a router on this subnet reaches. */
  record GatewayNetwork(String subnetId) implements Lookup<Optional<String>> {}

  record ExternalNetworks() implements Lookup<List<Network>> {}

  /** Barbican's secrets whose names start so. */
  record StoredCertificates(String prefix) implements Lookup<Barbican.Listing> {}

  record Now() implements Lookup<Instant> {}

  record CertificateState(Barbican.Reference reference, boolean checkFormat)
      implements Lookup<Certificate> {}

  /** The providers, flavors or zones on offer; empty if the cloud does not say. */
  record Offered(Offers.Kind kind, String wanted) implements Lookup<Optional<List<String>>> {}

  /** Empty if the cloud does not say. */
  record FlavorName(String id) implements Lookup<Optional<String>> {}

  /** Empty if the default provider is unknown. */
  record DefaultProvider() implements Lookup<Optional<String>> {}

  /** Unless {@code fresh}, the quotas may be some seconds old. */
  record OctaviaQuotas(boolean fresh) implements Lookup<List<Quota>> {}

  record NeutronQuotas() implements Lookup<List<Quota>> {}

  /** The IDs of the VIP ports that a create sent at this time left without a load balancer. */
  record PortsAbandonedAt(Instant createSent) implements Lookup<List<String>> {}

  record IsAbandonedPort(String id) implements Lookup<Boolean> {}

  record IsStatelessGroup(String id) implements Lookup<Boolean> {}

  record LoadBalancersOnPort(String portId) implements Lookup<List<LoadBalancer>> {}

  record LoadBalancersTagged(List<String> anyTags) implements Lookup<List<LoadBalancer>> {}

  record FloatingIpsOnPort(String portId) implements Lookup<List<FloatingIp>> {}

  /** Unless {@code fresh}, the ports may be as old as the last drift check. */
  record NodeFirewalls(boolean fresh) implements Lookup<Firewalls> {}

  /** Unless {@code fresh}, as of the last drift check. What cannot be read is left out. */
  record RecentFirewalls(boolean fresh) implements Lookup<Firewalls> {}

  /** Unless {@code fresh}, as of the last drift check. What cannot be read is left out. */
  record RecentRouting(boolean fresh) implements Lookup<Routing> {}
}
