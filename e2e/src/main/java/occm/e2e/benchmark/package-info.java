/** Measures the controller beside upstream's binary. */
@NullMarked
package occm.e2e.benchmark;

import org.jspecify.annotations.NullMarked;
