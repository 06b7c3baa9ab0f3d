package occm.core.kubeconfig;

import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/** Settings or credentials for the API server that cannot be used. */
public final class KubeconfigException extends ProblemException {
  public KubeconfigException(String cause, String fix) {
    super(Reason.INVALID_KUBECONFIG, cause, fix);
  }
}
