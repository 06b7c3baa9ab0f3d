package occm.core.service;

import java.util.function.Consumer;
import occm.core.model.ServiceName;
import occm.core.queue.Scheduler;

/** A cloud's load balancers. Calls for one Service never overlap. */
public interface LoadBalancers {
  /** Starts any background work, which calls {@code wake} for a Service worth another look. */
  void start(Scheduler scheduler, Consumer<ServiceName> wake);

  /** Moves the cloud towards what the Service asks for, without waiting for it. */
  Progress ensure(ServiceAccess service);

  /** Moves the cloud towards holding nothing of the Service's. Needs no valid settings. */
  Progress remove(ServiceAccess service);
}
