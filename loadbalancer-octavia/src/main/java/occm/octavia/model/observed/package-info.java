/** What was read from the cloud, and the questions that planners put to it. */
@NullMarked
package occm.octavia.model.observed;

import org.jspecify.annotations.NullMarked;
