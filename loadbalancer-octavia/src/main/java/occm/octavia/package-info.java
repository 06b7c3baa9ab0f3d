/** Octavia load balancers for Kubernetes. docs/architecture.md follows a Service through them. */
@NullMarked
package occm.octavia;

import org.jspecify.annotations.NullMarked;
