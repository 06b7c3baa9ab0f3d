/** Runs the controllers' queues and passes on threads. */
@NullMarked
package occm.core.runtime;

import org.jspecify.annotations.NullMarked;
