package occm.core.leader;

import java.util.Optional;
import occm.core.model.ObjectRef;

/** One Lease. A call that fails throws a {@code ProblemException}. */
public interface LeaseLock {
  ObjectRef ref();

  Optional<LeaseRecord> read();

  /** False if the Lease has changed since it was last read or written through this lock. */
  boolean write(LeaseRecord claim);
}
