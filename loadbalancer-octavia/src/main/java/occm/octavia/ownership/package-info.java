/** Decides which of the observed resources are an owner's. A name alone proves nothing. */
@NullMarked
package occm.octavia.ownership;

import org.jspecify.annotations.NullMarked;
