/** Decides the steps and the outcome, as pure functions of a request and what was observed. */
@NullMarked
package occm.octavia.plan;

import org.jspecify.annotations.NullMarked;
