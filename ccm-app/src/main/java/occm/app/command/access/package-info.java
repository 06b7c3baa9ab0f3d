/** The connections that commands use to reach OpenStack and the API server. */
@NullMarked
package occm.app.command.access;

import org.jspecify.annotations.NullMarked;
