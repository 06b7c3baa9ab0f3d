/** Plans listeners, and checks their certificates. */
@NullMarked
package occm.octavia.plan.listener;

import org.jspecify.annotations.NullMarked;
