package occm.octavia.cloud;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.read.BatchedReads;
import occm.octavia.cloud.read.CloudReads;
import occm.octavia.cloud.read.FirewallReader;
import occm.octavia.cloud.read.PortIndex;
import occm.octavia.cloud.read.RecentNetwork;
import occm.octavia.cloud.read.RecentQuotas;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Cluster;
import occm.openstack.api.OpenStack;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.Extensions;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.Gateways;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Ports;
import occm.openstack.network.Routers;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.SecurityGroups;
import occm.openstack.network.Subnets;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia;
import occm.openstack.octavia.Offers;
import occm.openstack.quota.Quotas;

/** The clients that load balancers need, made once so that they share their caches. */
public record Cloud(
    Octavia octavia,
    Offers offers,
    FloatingIps floatingIps,
    SecurityGroups groups,
    Ports ports,
    PortEditor portEditor,
    PortIndex portIndex,
    Subnets subnets,
    Networks networks,
    Gateways gateways,
    Extensions extensions,
    Barbican barbican,
    RecentQuotas quotas,
    RecentNetwork network,
    BatchedReads batched,
    Timekeeper time) {

  public static Cloud of(OpenStack session, PortEditor portEditor, Timekeeper time) {
    var ports = new Ports(session);
    var octavia = new Octavia(session, time);
    var floatingIps = new FloatingIps(session);
    var groups = new SecurityGroups(session, time);
    return new Cloud(
        octavia,
        new Offers(session, time),
        floatingIps,
        groups,
        ports,
        portEditor,
        new PortIndex(ports, time),
        new Subnets(session, time),
        new Networks(session, time),
        new Gateways(session, time),
        new Extensions(session, time),
        new Barbican(session),
        new RecentQuotas(new Quotas(session, octavia), time),
        new RecentNetwork(new Routers(session), time),
        new BatchedReads(octavia, groups, floatingIps, ports),
        time);
  }

  /** Answers a planner's question, mostly from caches. */
  public Object answer(Lookup<?> lookup, Cluster cluster, CloudReads reads) {
    return switch (lookup) {
      case Lookup.SubnetById(var id) -> subnets.find(id);
      case Lookup.SubnetsOfNetwork(var id) -> subnets.ofNetwork(id);
      case Lookup.PortById(var id) -> ports.find(id);
      case Lookup.PortsAt(var networkIds, var addresses) ->
          ports.withAddresses(networkIds, addresses);
      case Lookup.LoadBalancersOnPort(var id) -> octavia.loadBalancers(Map.of("vip_port_id", id));
      case Lookup.LoadBalancersTagged(var tags) -> reads.taggedWithAny(tags);
      case Lookup.FloatingIpsOnPort(var id) ->
          reads.floatingIps(FloatingIps.Filter.PORT, List.of(id));
      case Lookup.NodeFirewalls(boolean fresh) ->
          new FirewallReader(this, reads).read(cluster.servers(), fresh);
      case Lookup.RecentFirewalls(boolean fresh) ->
          network.firewalls(this, reads, cluster.servers(), fresh);
      case Lookup.RecentRouting(boolean fresh) -> network.routing(this, fresh);
      case Lookup.ServerPorts() -> portIndex.covering(cluster.servers());
      case Lookup.HasRouters() -> extensions.has("router");
      case Lookup.GatewayNetwork(var subnetId) -> gateways.networkOf(subnetId);
      case Lookup.ExternalNetworks() -> networks.external();
      case Lookup.CertificateState(var reference, boolean checkFormat) ->
          barbican.check(reference, checkFormat);
      case Lookup.StoredCertificates(var prefix) -> reads.certificates(prefix);
      case Lookup.Now() -> time.instant();
      case Lookup.Offered(var kind, var wanted) -> offers.keys(kind, wanted);
      case Lookup.FlavorName(var id) -> offers.flavorName(id);
      case Lookup.DefaultProvider() -> offers.defaultProvider();
      case Lookup.OctaviaQuotas(boolean fresh) -> quotas.ofOctavia(fresh);
      case Lookup.NeutronQuotas() -> quotas.ofNeutron();
      case Lookup.PortsAbandonedAt(var sent) -> new AbandonedPorts(this).at(sent);
      case Lookup.IsAbandonedPort(var id) -> new AbandonedPorts(this).isAbandoned(id);
      case Lookup.IsStatelessGroup(var id) ->
          extensions.has("stateful-security-group") && groups.isStateless(id);
    };
  }

  /** A Neutron without routers has no floating IPs, and answers a request for them with a 404. */
  public boolean hasFloatingIps() {
    return extensions.has("router");
  }

  public boolean hasTags() {
    return extensions.has("standard-attr-tag");
  }

  public List<SecurityGroup> allSecurityGroups() {
    return hasSecurityGroups() ? groups.ofProject(Integer.MAX_VALUE).orElseThrow() : List.of();
  }

  public boolean hasSecurityGroups() {
    return extensions.has("security-group");
  }

  /** For the commands: the controller never waits. Empty if the load balancer has gone. */
  public Optional<LoadBalancer> awaitSettled(String id, Duration deadline)
      throws InterruptedException {
    var found = octavia.loadBalancer(id);
    while (found.filter(LoadBalancer::isPending).isPresent()
        && time.elapsed().compareTo(deadline) < 0) {
      time.sleep(Duration.ofSeconds(1));
      found = octavia.loadBalancer(id);
    }
    return found;
  }
}
