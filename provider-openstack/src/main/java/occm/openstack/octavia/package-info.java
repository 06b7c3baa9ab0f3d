/** Octavia's resources, as its API gives and takes them. */
@NullMarked
package occm.openstack.octavia;

import org.jspecify.annotations.NullMarked;
