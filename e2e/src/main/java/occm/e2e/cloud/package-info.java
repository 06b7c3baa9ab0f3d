/** Reaches a real OpenStack, for the runs that ask for one. */
@NullMarked
package occm.e2e.cloud;

import org.jspecify.annotations.NullMarked;
