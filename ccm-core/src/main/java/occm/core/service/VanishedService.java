package occm.core.service;

import java.util.Map;
import occm.core.model.Service;

/**
 * The last known copy of a Service that was deleted before we cleaned up, as when its finalizer was
 * removed by hand.
 */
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
    // The Service no longer exists, so there is nothing to annotate.
  }

  @Override
  public void unpublish() {
    // Its status went with it.
  }
}
