/** Routes each Node's pod ranges on the cloud's router. */
@NullMarked
package occm.core.route;

import org.jspecify.annotations.NullMarked;
