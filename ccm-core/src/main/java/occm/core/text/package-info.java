/** Reading and quoting what people type: durations, misspelt names, foreign text. */
@NullMarked
package occm.core.text;

import org.jspecify.annotations.NullMarked;
