/** The types of the values of annotations, cloud.conf keys and flags. */
@NullMarked
package occm.core.settings;

import org.jspecify.annotations.NullMarked;
