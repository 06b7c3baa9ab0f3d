/** The plan command: what the controller would change now. */
@NullMarked
package occm.app.command.plan;

import org.jspecify.annotations.NullMarked;
