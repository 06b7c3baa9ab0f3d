/** The Keystone session, and the calls made in it. Start at {@link CloudConnection}. */
@NullMarked
package occm.openstack.session;

import org.jspecify.annotations.NullMarked;
