/** Reads Octavia and Neutron, and executes steps. */
@NullMarked
package occm.octavia.cloud;

import org.jspecify.annotations.NullMarked;
