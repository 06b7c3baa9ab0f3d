/** The adopt command: gives restored Services their load balancers back. */
@NullMarked
package occm.app.command.adopt;

import org.jspecify.annotations.NullMarked;
