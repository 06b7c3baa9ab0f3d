/** The syntax of the values of annotations. */
@NullMarked
package occm.octavia.settings.value;

import org.jspecify.annotations.NullMarked;
