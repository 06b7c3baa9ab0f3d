/** Initialises Nodes, keeps their addresses, and follows their servers' lives. */
@NullMarked
package occm.core.node;

import org.jspecify.annotations.NullMarked;
