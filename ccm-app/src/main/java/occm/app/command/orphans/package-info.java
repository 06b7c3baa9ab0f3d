/** The orphans command: lists and deletes what no Service wants. */
@NullMarked
package occm.app.command.orphans;

import org.jspecify.annotations.NullMarked;
