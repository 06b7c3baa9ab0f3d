/** Runs an operator's command, and turns its outcome into an exit code. */
@NullMarked
package occm.app.command;

import org.jspecify.annotations.NullMarked;
