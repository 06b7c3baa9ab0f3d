/** When to read, write and wait. Losing its memory costs time, never correctness. */
@NullMarked
package occm.octavia.reconcile;

import org.jspecify.annotations.NullMarked;
