/** The explain command: one Service's path, settings and faults. */
@NullMarked
package occm.app.command.explain;

import org.jspecify.annotations.NullMarked;
