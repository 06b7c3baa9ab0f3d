/** Opens the readiness gates of the Pods that their load balancers can send traffic to. */
@NullMarked
package occm.core.gate;

import org.jspecify.annotations.NullMarked;
