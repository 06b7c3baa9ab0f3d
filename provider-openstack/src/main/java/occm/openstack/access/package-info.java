/** Works out from cloud.conf, clouds.yaml and PEM files how to reach the cloud. */
@NullMarked
package occm.openstack.access;

import org.jspecify.annotations.NullMarked;
