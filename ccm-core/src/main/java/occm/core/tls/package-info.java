/** Turns certificates and keys in PEM into TLS contexts, accepting what Go programs accept. */
@NullMarked
package occm.core.tls;

import org.jspecify.annotations.NullMarked;
