/** Where the API server is and how to prove who we are, from a kubeconfig or the Pod. */
@NullMarked
package occm.core.kubeconfig;

import org.jspecify.annotations.NullMarked;
