/** Every stored format: names, tags and annotations. */
@NullMarked
package occm.octavia.model.stored;

import org.jspecify.annotations.NullMarked;
