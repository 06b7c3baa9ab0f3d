/** Leader election on a Lease that upstream's controller can share. */
@NullMarked
package occm.core.leader;

import org.jspecify.annotations.NullMarked;
