/** What the cloud holds for a Service, and how it is read. */
@NullMarked
package occm.octavia.observed;

import org.jspecify.annotations.NullMarked;
