package occm.core.kubeconfig;

import occm.core.problem.ProblemException;

/** Settings or credentials for the API server that cannot be used. */
public final class KubeconfigException extends ProblemException {
  public KubeconfigException(String cause, String fix) {
    super("InvalidKubeconfig", cause, fix);
  }
}
