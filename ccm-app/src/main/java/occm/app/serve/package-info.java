/** The secure port: TLS, delegated access control, probes and metrics. */
@NullMarked
package occm.app.serve;

import org.jspecify.annotations.NullMarked;
