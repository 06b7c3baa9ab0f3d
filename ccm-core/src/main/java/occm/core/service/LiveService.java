package occm.core.service;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;

/**
 * Access to an existing Service during one reconcile. It skips writes that would change nothing.
 */
final class LiveService implements ServiceAccess {
  private final ServiceWriter writer;
  private final WriteHistory history;
  private Service service;

  LiveService(Service service, ServiceWriter writer, WriteHistory history) {
    this.service = service;
    this.writer = writer;
    this.history = history;
  }

  @Override
  public Service service() {
    return service;
  }

  @Override
  public void requireCurrent() {
    var version = writer.readFresh(service.name()).map(Service::resourceVersion);
    if (!version.equals(Optional.of(service.resourceVersion()))) {
      throw new StaleServiceException(service.name());
    }
  }

  @Override
  public void annotate(Map<String, String> annotations) {
    var due = history.annotationsDue(service, annotations);
    if (!due.isEmpty()) {
      service = writer.annotate(service, due);
      history.annotated(due);
    }
  }

  @Override
  public void unpublish() {
    setStatus(List.of(), service.condition());
  }

  void hold() {
    if (!service.hasFinalizer()) {
      service = writer.addFinalizer(service);
    }
  }

  /** The condition stays as long as the finalizer, since it shows whose that is. */
  void release() {
    boolean goesWithFinalizer =
        service.deleting() && service.finalizers().equals(List.of(Service.FINALIZER));
    if (!goesWithFinalizer) {
      setStatus(List.of(), service.condition().filter(_ -> service.hasFinalizer()));
    }
    if (service.hasFinalizer()) {
      writer.removeFinalizer(service);
    }
  }

  void setCondition(Condition condition) {
    setStatus(service.ingress(), Optional.of(condition));
  }

  void setStatus(List<Ingress> ingress, Optional<Condition> condition) {
    var wanted = new WriteHistory.Status(ingress, condition);
    if (history.isStatusDue(service, wanted)) {
      service = writer.setStatus(service, ingress, condition);
      history.statusSet(wanted, service);
    }
  }
}
