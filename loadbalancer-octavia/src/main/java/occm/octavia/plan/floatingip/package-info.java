/** Plans floating IPs. */
@NullMarked
package occm.octavia.plan.floatingip;

import org.jspecify.annotations.NullMarked;
