/** What a simulated cloud runs on: its settings, time, IDs and addresses. */
@NullMarked
package occm.sim.model;

import org.jspecify.annotations.NullMarked;
