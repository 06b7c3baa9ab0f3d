/** Shows a command's report as aligned text or as JSON. */
@NullMarked
package occm.app.command.terminal;

import org.jspecify.annotations.NullMarked;
