/** The catalogue of annotations and cloud.conf keys, and how they are read for one Service. */
@NullMarked
package occm.octavia.settings;

import org.jspecify.annotations.NullMarked;
