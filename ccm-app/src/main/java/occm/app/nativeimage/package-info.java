/** What native-image needs to know while it builds. None of it runs in the controller. */
@NullMarked
package occm.app.nativeimage;

import org.jspecify.annotations.NullMarked;
