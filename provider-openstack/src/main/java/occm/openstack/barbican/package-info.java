/** Barbican, which holds the certificates of TLS listeners. */
@NullMarked
package occm.openstack.barbican;

import org.jspecify.annotations.NullMarked;
