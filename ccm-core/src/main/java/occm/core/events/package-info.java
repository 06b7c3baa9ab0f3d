/** Kubernetes events. */
@NullMarked
package occm.core.events;

import org.jspecify.annotations.NullMarked;
