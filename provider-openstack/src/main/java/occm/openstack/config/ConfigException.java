package occm.openstack.config;

import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/** Configuration that cannot be used. No retry cures it. */
public final class ConfigException extends ProblemException {
  public ConfigException(String cause, String fix) {
    super(Reason.INVALID_CONFIGURATION, cause, fix);
  }

  public ConfigException(Problem problem) {
    super(problem);
  }
}
