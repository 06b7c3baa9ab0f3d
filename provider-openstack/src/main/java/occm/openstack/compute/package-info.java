/** Nova's servers and flavors. */
@NullMarked
package occm.openstack.compute;

import org.jspecify.annotations.NullMarked;
