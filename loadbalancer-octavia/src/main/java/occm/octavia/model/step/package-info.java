/** The writes of a plan, and their results. */
@NullMarked
package occm.octavia.model.step;

import org.jspecify.annotations.NullMarked;
