/** When to read, write and wait: caches, locks and requeues. */
@NullMarked
package occm.octavia.reconcile;

import org.jspecify.annotations.NullMarked;
