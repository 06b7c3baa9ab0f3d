/** The Keystone session, and the calls made in it. {@link CloudConnection} is the way in. */
@NullMarked
package occm.openstack.session;

import org.jspecify.annotations.NullMarked;
