/** Keystone: accounts, logins, tokens and the catalog. */
@NullMarked
package occm.sim.keystone;

import org.jspecify.annotations.NullMarked;
