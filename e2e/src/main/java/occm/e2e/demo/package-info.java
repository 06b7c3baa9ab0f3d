/** What ./demo runs: the controller's main job, told step by step. */
@NullMarked
package occm.e2e.demo;

import org.jspecify.annotations.NullMarked;
