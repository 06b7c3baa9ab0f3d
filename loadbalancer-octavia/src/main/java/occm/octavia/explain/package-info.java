/** Describes the path of a Service's traffic, and where it is broken. */
@NullMarked
package occm.octavia.explain;

import org.jspecify.annotations.NullMarked;
