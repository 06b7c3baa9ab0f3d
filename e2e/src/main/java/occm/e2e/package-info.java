/**
 * The rig that tests, the demo and benchmarks share: real servers on loopback, and the launcher.
 */
@NullMarked
package occm.e2e;

import org.jspecify.annotations.NullMarked;
