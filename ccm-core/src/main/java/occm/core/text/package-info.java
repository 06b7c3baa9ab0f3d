/** Parses and quotes text from users: durations, misspelt names and untrusted strings. */
@NullMarked
package occm.core.text;

import org.jspecify.annotations.NullMarked;
