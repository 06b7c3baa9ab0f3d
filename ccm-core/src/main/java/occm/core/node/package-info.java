/**
 * Initialises Nodes, keeps their addresses current, and taints or deletes them when their servers
 * stop or are deleted.
 */
@NullMarked
package occm.core.node;

import org.jspecify.annotations.NullMarked;
