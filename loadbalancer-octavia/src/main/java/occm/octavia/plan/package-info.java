/** Every decision: pure functions from what is desired and observed to the steps between them. */
@NullMarked
package occm.octavia.plan;

import org.jspecify.annotations.NullMarked;
