/** Forwards real TCP through simulated load balancers, on loopback only. */
@NullMarked
package occm.sim.dataplane;

import org.jspecify.annotations.NullMarked;
