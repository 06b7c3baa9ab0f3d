/** The values that the other packages exchange: specs, observed resources, names and steps. */
@NullMarked
package occm.octavia.model;

import org.jspecify.annotations.NullMarked;
