package occm.core.service;

import java.util.Map;
import occm.core.model.Service;

/** The last copy of a Service that went without waiting for its finalizer. */
record VanishedService(Service service, ServiceWriter writer) implements ServiceAccess {
  @Override
  public void requireCurrent() {
    if (writer
        .readFresh(service.name())
        .filter(fresh -> fresh.uid().equals(service.uid()))
        .isPresent()) {
      throw new StaleServiceException(service.name());
    }
  }

  @Override
  public void annotate(Map<String, String> annotations) {
    // There is no object left to hold them.
  }
}
