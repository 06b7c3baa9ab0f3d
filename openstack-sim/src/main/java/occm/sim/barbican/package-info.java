/** Barbican: secrets and containers. */
@NullMarked
package occm.sim.barbican;

import org.jspecify.annotations.NullMarked;
