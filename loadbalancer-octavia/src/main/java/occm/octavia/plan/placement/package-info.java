/** Decides where a load balancer and its members are, and whether it may open. */
@NullMarked
package occm.octavia.plan.placement;

import org.jspecify.annotations.NullMarked;
