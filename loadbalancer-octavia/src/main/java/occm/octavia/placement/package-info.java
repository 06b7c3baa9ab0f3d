/** Where in the cloud's networks a load balancer, its members and its floating IP go. */
@NullMarked
package occm.octavia.placement;

import org.jspecify.annotations.NullMarked;
