/** The Service controller: finalizer, status and events around a cloud's load balancers. */
@NullMarked
package occm.core.service;

import org.jspecify.annotations.NullMarked;
