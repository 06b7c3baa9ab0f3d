/** What a Service asks of the cloud, as a pure function of its settings and the Nodes. */
@NullMarked
package occm.octavia.desired;

import org.jspecify.annotations.NullMarked;
