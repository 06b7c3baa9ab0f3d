/** A simulated OpenStack and the controls that tests drive it with. */
@NullMarked
package occm.sim;

import org.jspecify.annotations.NullMarked;
