package occm.core.kubeconfig;

/** A source of credentials, which is asked before each request. */
@FunctionalInterface
public interface Authenticator {
  /** May block, and throws a {@code ProblemException} if there are none to be had. */
  Credentials current();

  /** The API server answered 401, so whatever is cached is of no more use. */
  default void rejected() {}
}
