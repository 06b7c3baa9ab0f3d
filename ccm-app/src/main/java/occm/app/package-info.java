/** The entry point. */
@NullMarked
package occm.app;

import org.jspecify.annotations.NullMarked;
