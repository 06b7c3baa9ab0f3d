/** The writes that a plan is made of. Each is a value that can describe itself. */
@NullMarked
package occm.octavia.step;

import org.jspecify.annotations.NullMarked;
