/** Which of the observed resources are a Service's. A name alone proves nothing. */
@NullMarked
package occm.octavia.ownership;

import org.jspecify.annotations.NullMarked;
