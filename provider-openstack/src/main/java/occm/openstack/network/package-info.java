/** Neutron's ports, subnets, networks and routers. */
@NullMarked
package occm.openstack.network;

import org.jspecify.annotations.NullMarked;
