/** What the simulated APIs share: routing, validation, filters and paging. */
@NullMarked
package occm.sim.rest;

import org.jspecify.annotations.NullMarked;
