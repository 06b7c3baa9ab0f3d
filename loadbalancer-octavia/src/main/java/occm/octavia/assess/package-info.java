/** Reads the cloud and plans for one Service, without writing. */
@NullMarked
package occm.octavia.assess;

import org.jspecify.annotations.NullMarked;
