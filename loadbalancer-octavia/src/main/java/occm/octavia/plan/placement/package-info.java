/** Decides where a load balancer and its members go, and whether its ports may be opened. */
@NullMarked
package occm.octavia.plan.placement;

import org.jspecify.annotations.NullMarked;
