package occm.core.events;

import occm.core.model.ObjectRef;
import occm.core.problem.Problem;

/** Records and logs events, without blocking or failing the caller. */
public interface Events {
  void normal(ObjectRef about, String reason, String message);

  void warning(ObjectRef about, String reason, String message);

  default void warning(ObjectRef about, Problem problem) {
    warning(about, problem.reason().toString(), problem.message());
  }
}
