/** The checks that span resources: provider, policy, quota, sharing and source ranges. */
@NullMarked
package occm.octavia.plan.check;

import org.jspecify.annotations.NullMarked;
