/** The connection to the API server, its clients and the cached cluster. */
@NullMarked
package occm.core.kube;

import org.jspecify.annotations.NullMarked;
