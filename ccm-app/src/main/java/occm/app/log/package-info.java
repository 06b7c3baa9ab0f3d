/** The log on standard error, as klog's text or as JSON. */
@NullMarked
package occm.app.log;

import org.jspecify.annotations.NullMarked;
