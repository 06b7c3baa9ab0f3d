/** Chooses each Service's region, and hands the Service to that region's load balancers. */
@NullMarked
package occm.octavia.region;

import org.jspecify.annotations.NullMarked;
