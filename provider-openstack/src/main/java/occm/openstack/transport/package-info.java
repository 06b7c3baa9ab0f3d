/** HTTP to OpenStack: TLS, proxies and limits. */
@NullMarked
package occm.openstack.transport;

import org.jspecify.annotations.NullMarked;
