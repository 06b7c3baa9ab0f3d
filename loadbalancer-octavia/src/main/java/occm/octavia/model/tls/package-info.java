/** The certificates that an owner asks for. */
@NullMarked
package occm.octavia.model.tls;

import org.jspecify.annotations.NullMarked;
