/** What the server that we run on knows about itself. */
@NullMarked
package occm.metadata;

import org.jspecify.annotations.NullMarked;
