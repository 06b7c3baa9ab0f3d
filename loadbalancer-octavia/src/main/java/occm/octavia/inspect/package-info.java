/** Dry runs, diagnosis and the search for orphans, for the commands and the orphan metric. */
@NullMarked
package occm.octavia.inspect;

import org.jspecify.annotations.NullMarked;
