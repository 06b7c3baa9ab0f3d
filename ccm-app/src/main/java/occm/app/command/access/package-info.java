/** A command's way to the cloud and the cluster. */
@NullMarked
package occm.app.command.access;

import org.jspecify.annotations.NullMarked;
