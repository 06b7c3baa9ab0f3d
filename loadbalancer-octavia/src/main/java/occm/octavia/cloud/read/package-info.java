/** Reads the cloud: afresh, from a snapshot, or from the cache. */
@NullMarked
package occm.octavia.cloud.read;

import org.jspecify.annotations.NullMarked;
