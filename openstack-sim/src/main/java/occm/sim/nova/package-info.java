/** Nova: servers and flavors. */
@NullMarked
package occm.sim.nova;

import org.jspecify.annotations.NullMarked;
