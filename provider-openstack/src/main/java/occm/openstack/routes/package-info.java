/** Pod routes on a Neutron router, and their address pairs. */
@NullMarked
package occm.openstack.routes;

import org.jspecify.annotations.NullMarked;
