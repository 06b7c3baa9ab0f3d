package occm.core.service;

import java.util.Map;
import occm.core.model.Service;

/** The Service under reconciliation. */
public interface ServiceAccess {
  /** As cached, with this reconcile's own writes. */
  Service service();

  /** Asks the API server, and throws {@link StaleServiceException} if the cache lags. */
  void requireCurrent();

  /** Sets these annotations, and removes those whose value is empty. */
  void annotate(Map<String, String> annotations);

  /** Takes the addresses out of the status, once the load balancer that had them has gone. */
  void unpublish();
}
