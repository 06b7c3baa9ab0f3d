/** Builds the connections and the controllers from the flags and cloud.conf. */
@NullMarked
package occm.app.wiring;

import org.jspecify.annotations.NullMarked;
