/** Finds a Node's server, and derives the Node's provider ID, labels and addresses from it. */
@NullMarked
package occm.openstack.instances;

import org.jspecify.annotations.NullMarked;
