/** The writes of a plan, and what became of them. */
@NullMarked
package occm.octavia.model.step;

import org.jspecify.annotations.NullMarked;
