/**
 * Follows a connection from the client to each member: who gets in, and whether traffic arrives.
 */
@NullMarked
package occm.octavia.plan.path;

import org.jspecify.annotations.NullMarked;
