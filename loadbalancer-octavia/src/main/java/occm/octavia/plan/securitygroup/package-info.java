/** Plans a Service's security group. */
@NullMarked
package occm.octavia.plan.securitygroup;

import org.jspecify.annotations.NullMarked;
