/** Finds the server of a Node, and the facts that it gives the Node. */
@NullMarked
package occm.openstack.instances;

import org.jspecify.annotations.NullMarked;
