/** Executes steps. */
@NullMarked
package occm.octavia.cloud.write;

import org.jspecify.annotations.NullMarked;
