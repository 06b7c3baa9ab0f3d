package occm.core.service;

import java.util.List;
import java.util.function.Consumer;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.queue.Scheduler;

/** A cloud's load balancers. Calls for one Service never overlap. */
public interface LoadBalancers {
  /** Which Services they are for. */
  ServiceClasses classes();

  /** Starts any background work, which calls {@code wake} to have a Service reconciled. */
  void start(Scheduler scheduler, Consumer<ServiceName> wake);

  /**
   * The regions, each of which gets workers of its own. The first is always the empty name, which
   * stands for the default one.
   */
  default List<String> regions() {
    return List.of("");
  }

  /**
   * The one of {@link #regions} that a reconcile of the Service will call. Asks nothing of the
   * cloud.
   */
  default String regionOf(Service service) {
    return "";
  }

  /** Moves the cloud towards what the Service asks for, without waiting for it. */
  Progress ensure(ServiceAccess service);

  /**
   * Takes the next steps to delete the Service's cloud resources. Works even if its settings are
   * invalid.
   */
  Progress remove(ServiceAccess service);
}
