/** The work queue: one worker at a time per key, with back-off. */
@NullMarked
package occm.core.queue;

import org.jspecify.annotations.NullMarked;
