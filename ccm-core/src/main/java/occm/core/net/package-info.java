/** IP addresses and ranges, compared by value and never looked up in DNS. */
@NullMarked
package occm.core.net;

import org.jspecify.annotations.NullMarked;
