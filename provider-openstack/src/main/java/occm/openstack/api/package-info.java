/** What the resource clients need from a logged-in session. */
@NullMarked
package occm.openstack.api;

import org.jspecify.annotations.NullMarked;
