/** The life of the process: start-up, leadership, health and shutdown. */
@NullMarked
package occm.app.lifecycle;

import org.jspecify.annotations.NullMarked;
