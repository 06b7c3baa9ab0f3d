/** The check command: tests the configuration against the cloud and the cluster. */
@NullMarked
package occm.app.command.check;

import org.jspecify.annotations.NullMarked;
