/** Requests and responses, and the loopback server that carries them. */
@NullMarked
package occm.sim.http;

import org.jspecify.annotations.NullMarked;
