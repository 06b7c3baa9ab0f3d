/** Drives the lab of docs/lab.md, for the packet tests and the benchmark. */
@NullMarked
package occm.e2e.lab;

import org.jspecify.annotations.NullMarked;
