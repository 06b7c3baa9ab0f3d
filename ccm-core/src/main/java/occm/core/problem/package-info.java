/** What went wrong, as one value for the event, the log and the metric. */
@NullMarked
package occm.core.problem;

import org.jspecify.annotations.NullMarked;
