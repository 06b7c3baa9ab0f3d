/** Memory for facts about the cloud that seldom change. */
@NullMarked
package occm.openstack.cache;

import org.jspecify.annotations.NullMarked;
