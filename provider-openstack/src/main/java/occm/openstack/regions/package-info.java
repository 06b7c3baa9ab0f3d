/** Divides one cluster's Nodes and routes among several regions. */
@NullMarked
package occm.openstack.regions;

import org.jspecify.annotations.NullMarked;
