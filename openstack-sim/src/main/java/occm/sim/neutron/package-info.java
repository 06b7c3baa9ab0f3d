/** Neutron: networks, ports, routers, floating IPs and security groups. */
@NullMarked
package occm.sim.neutron;

import org.jspecify.annotations.NullMarked;
