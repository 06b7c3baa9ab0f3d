package occm.octavia.observed;

import java.util.List;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.Extensions;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.Networks;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Ports;
import occm.openstack.network.Routers;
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
    Routers routers,
    Extensions extensions,
    Barbican barbican) {

  public static Cloud of(OpenStack session, PortEditor portEditor, Timekeeper time) {
    return new Cloud(
        new Octavia(session, time),
        new FloatingIps(session),
        new SecurityGroups(session),
        new Ports(session),
        portEditor,
        new PortIndex(session, time),
        new Subnets(session, time),
        new Networks(session, time),
        new Routers(session),
        new Extensions(session, time),
        new Barbican(session));
  }

  /** A Neutron without routers has no floating IPs, and answers a request for them with a 404. */
  List<FloatingIp> allFloatingIps() {
    return extensions.has("router") ? floatingIps.ofProject() : List.of();
  }

  boolean hasSecurityGroups() {
    return extensions.has("security-group");
  }
}
