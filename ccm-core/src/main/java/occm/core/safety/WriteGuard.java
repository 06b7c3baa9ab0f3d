package occm.core.safety;

/** Asked immediately before each write, since a paused process wakes late. */
@FunctionalInterface
public interface WriteGuard {
  /** Throws a {@code ProblemException} unless this process may write now. */
  void check();
}
