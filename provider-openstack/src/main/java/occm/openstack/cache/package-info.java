/** Caches cloud resources that seldom change. */
@NullMarked
package occm.openstack.cache;

import org.jspecify.annotations.NullMarked;
