/** The project's quotas in Octavia and Neutron. */
@NullMarked
package occm.openstack.quota;

import org.jspecify.annotations.NullMarked;
