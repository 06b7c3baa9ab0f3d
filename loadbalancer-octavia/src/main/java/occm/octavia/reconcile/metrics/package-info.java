/** The metrics of reconciles, and of the load balancers that their plans show. */
@NullMarked
package occm.octavia.reconcile.metrics;

import org.jspecify.annotations.NullMarked;
