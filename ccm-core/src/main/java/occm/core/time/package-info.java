/** Time as an argument, so that tests can drive it. */
@NullMarked
package occm.core.time;

import org.jspecify.annotations.NullMarked;
