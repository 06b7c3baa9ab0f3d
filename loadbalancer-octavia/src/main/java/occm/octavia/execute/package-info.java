/** Turns steps into calls. It decides nothing. */
@NullMarked
package occm.octavia.execute;

import org.jspecify.annotations.NullMarked;
