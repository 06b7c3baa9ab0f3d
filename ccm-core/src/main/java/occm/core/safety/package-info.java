/** The checks that come before a write. */
@NullMarked
package occm.core.safety;

import org.jspecify.annotations.NullMarked;
