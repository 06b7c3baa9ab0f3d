/** Translates Services to requests, and outcomes to their status. */
@NullMarked
package occm.octavia.service;

import org.jspecify.annotations.NullMarked;
