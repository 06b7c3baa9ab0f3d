/** The names, descriptions and tags of cloud resources. They are a stored format. */
@NullMarked
package occm.octavia.naming;

import org.jspecify.annotations.NullMarked;
