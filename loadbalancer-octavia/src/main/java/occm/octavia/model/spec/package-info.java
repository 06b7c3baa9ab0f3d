/** What an owner asks for, as the planners see it. */
@NullMarked
package occm.octavia.model.spec;

import org.jspecify.annotations.NullMarked;
