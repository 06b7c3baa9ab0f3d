package occm.core.service;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServiceName;

/**
 * The API server's Services. Each write returns the stored result, and throws {@link
 * StaleServiceException} unless the given copy is the latest.
 */
public interface ServiceWriter {
  Optional<Service> readFresh(ServiceName name);

  Service addFinalizer(Service service);

  /** Removes the condition in the same write. */
  void removeFinalizer(Service service);

  /** An empty value removes the annotation. */
  Service annotate(Service service, Map<String, String> annotations);

  Service setStatus(Service service, List<Ingress> ingress, Optional<Condition> condition);
}
