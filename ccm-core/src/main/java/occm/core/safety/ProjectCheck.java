package occm.core.safety;

/** Tells whether the credentials see the project and region in which the cluster runs. */
@FunctionalInterface
public interface ProjectCheck {
  /**
   * Throws a {@code ProblemException} if they do not, or if that cannot be told. Cheap enough to
   * call before each creation, deletion and finalizer release.
   */
  void requireOwnProject();
}
