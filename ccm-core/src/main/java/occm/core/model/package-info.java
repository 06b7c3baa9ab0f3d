/** The parts of Nodes and Services that the controllers use. Absent text is empty. */
@NullMarked
package occm.core.model;

import org.jspecify.annotations.NullMarked;
