/** Octavia: load balancers and their children. */
@NullMarked
package occm.sim.octavia;

import org.jspecify.annotations.NullMarked;
