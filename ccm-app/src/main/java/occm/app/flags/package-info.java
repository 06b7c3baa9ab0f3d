/** The command line: upstream's flags, in the syntax of Go's pflag. */
@NullMarked
package occm.app.flags;

import org.jspecify.annotations.NullMarked;
