/** What every planner reads, and the draft to which it adds. */
@NullMarked
package occm.octavia.plan.draft;

import org.jspecify.annotations.NullMarked;
