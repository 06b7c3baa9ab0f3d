/** Reads the instance metadata of the server that this process runs on. */
@NullMarked
package occm.metadata;

import org.jspecify.annotations.NullMarked;
