/** The catalogue of load-balancer settings, and what they come to for one Service. */
@NullMarked
package occm.octavia.settings;

import org.jspecify.annotations.NullMarked;
