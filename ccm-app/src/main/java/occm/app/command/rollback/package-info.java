/** Says what would happen if upstream's controller took over. */
@NullMarked
package occm.app.command.rollback;

import org.jspecify.annotations.NullMarked;
