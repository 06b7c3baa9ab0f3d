/** Finds and removes what a cluster made in the cloud and no Service wants. */
@NullMarked
package occm.octavia.orphans;

import org.jspecify.annotations.NullMarked;
