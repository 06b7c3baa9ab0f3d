package occm.octavia.model;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.openstack.network.Network;
import occm.openstack.network.Port;
import occm.openstack.network.Subnet;

/** A question about the cloud that a planner may need answered. {@code T} is the answer's type. */
@SuppressWarnings("UnusedTypeParameter")
public sealed interface Lookup<T> {
  record SubnetById(String id) implements Lookup<Optional<Subnet>> {}

  record SubnetsOfNetwork(String networkId) implements Lookup<List<Subnet>> {}

  record PortById(String id) implements Lookup<Optional<Port>> {}

  record PortsOnNetworks(List<String> networkIds) implements Lookup<List<Port>> {}

  /** The ports of the cluster's Nodes. */
  record ServerPorts() implements Lookup<PortView> {}

  record HasRouters() implements Lookup<Boolean> {}

  /** The ID of the external network that a router on this subnet reaches. */
  record GatewayNetwork(String subnetId) implements Lookup<Optional<String>> {}

  record ExternalNetworks() implements Lookup<List<Network>> {}

  /** Why Barbican's secret or container cannot be read; empty if it can. */
  record CertificateProblem(String collection, String id) implements Lookup<Optional<Problem>> {}
}
