/** What ./demo runs: the controller's main job, shown step by step. */
@NullMarked
package occm.e2e.demo;

import org.jspecify.annotations.NullMarked;
