/** The planners' shared input, and the draft that they add to. */
@NullMarked
package occm.octavia.plan.draft;

import org.jspecify.annotations.NullMarked;
