/** Measures the controller beside upstream's binary, on the simulator. */
@NullMarked
package occm.e2e.benchmark;

import org.jspecify.annotations.NullMarked;
