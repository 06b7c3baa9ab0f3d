package occm.octavia.cloud;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.time.Timekeeper;
import occm.octavia.model.Cluster;
import occm.octavia.model.Lookup;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.Extensions;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.Gateways;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Ports;
import occm.openstack.network.SecurityGroups;
import occm.openstack.network.Subnets;
import occm.openstack.octavia.Octavia;

/** The clients that load balancers need, made once so that they share their caches. */
public record Cloud(
    Octavia octavia,
    FloatingIps floatingIps,
    SecurityGroups groups,
    Ports ports,
    PortEditor portEditor,
    PortIndex portIndex,
    Subnets subnets,
    Networks networks,
    Gateways gateways,
    Extensions extensions,
    Barbican barbican) {

  public static Cloud of(OpenStack session, PortEditor portEditor, Timekeeper time) {
    var ports = new Ports(session);
    return new Cloud(
        new Octavia(session, time),
        new FloatingIps(session),
        new SecurityGroups(session),
        ports,
        portEditor,
        new PortIndex(ports, time),
        new Subnets(session, time),
        new Networks(session, time),
        new Gateways(session, time),
        new Extensions(session, time),
        new Barbican(session));
  }

  /** Answers a planner's question, mostly from caches. */
  public Object answer(Lookup<?> lookup, Cluster cluster) {
    return switch (lookup) {
      case Lookup.SubnetById(var id) -> subnets.find(id);
      case Lookup.SubnetsOfNetwork(var id) -> subnets.ofNetwork(id);
      case Lookup.PortById(var id) -> ports.find(id);
      case Lookup.PortsOnNetworks(var ids) -> ports.onNetworks(ids);
      case Lookup.ServerPorts() -> portIndex.covering(cluster.servers());
      case Lookup.HasRouters() -> extensions.has("router");
      case Lookup.GatewayNetwork(var subnetId) -> gateways.networkOf(subnetId);
      case Lookup.ExternalNetworks() -> networks.external();
      case Lookup.CertificateProblem(var collection, var id) -> whyUnreadable(collection, id);
    };
  }

  /** A Neutron without routers has no floating IPs, and answers a request for them with a 404. */
  List<FloatingIp> allFloatingIps() {
    return extensions.has("router") ? floatingIps.ofProject() : List.of();
  }

  public boolean hasSecurityGroups() {
    return extensions.has("security-group");
  }

  private Optional<Problem> whyUnreadable(String collection, String id) {
    try {
      barbican.require(collection, id);
      return Optional.empty();
    } catch (OpenStackException failure) {
      return Optional.of(failure.problem());
    }
  }
}
