package occm.core.service;

import occm.core.model.ServiceName;

/** The Service has changed since it was read, so the reconcile starts again. */
public final class StaleServiceException extends RuntimeException {
  public StaleServiceException(ServiceName name) {
    super("Service " + name + " has changed.");
  }
}
