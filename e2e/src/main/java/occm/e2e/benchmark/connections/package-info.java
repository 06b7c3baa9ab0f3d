/** The benchmark's part that counts the connections which routine work costs, in the lab. */
@NullMarked
package occm.e2e.benchmark.connections;

import org.jspecify.annotations.NullMarked;
