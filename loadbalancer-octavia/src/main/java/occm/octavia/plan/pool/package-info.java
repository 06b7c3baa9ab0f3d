/** Plans pools, with their members and monitors. */
@NullMarked
package occm.octavia.plan.pool;

import org.jspecify.annotations.NullMarked;
