package occm.core.safety;

/**
 * Checked immediately before each write, since a leader that was paused may have lost the Lease
 * without noticing.
 */
@FunctionalInterface
public interface WriteGuard {
  /** Throws a {@code ProblemException} unless this process may write now. */
  void check();
}
