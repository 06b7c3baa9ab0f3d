/** The grammar of cloud.conf, and the typed catalogue of its keys. */
@NullMarked
package occm.openstack.config;

import org.jspecify.annotations.NullMarked;
