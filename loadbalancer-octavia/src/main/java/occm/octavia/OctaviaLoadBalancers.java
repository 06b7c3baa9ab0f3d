package occm.octavia;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.service.LoadBalancers;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.inspect.OrphanGauge;
import occm.octavia.reconcile.Reconciler;
import occm.octavia.service.ServiceLoadBalancers;
import occm.octavia.service.ServiceRequests;

/** Wires this module's packages into the {@link LoadBalancers} that the Service controller uses. */
public final class OctaviaLoadBalancers {
  private OctaviaLoadBalancers() {}

  /** {@code gates} hears which gated pods a Service has nothing left to do for. */
  public static LoadBalancers create(
      ServiceRequests requests,
      Cloud cloud,
      ProjectCheck projectCheck,
      Supplier<Mode> mode,
      Events events,
      BiConsumer<Service, Set<String>> gates,
      Timekeeper time,
      MeterRegistry meters) {
    return new ServiceLoadBalancers(
        requests,
        (scheduler, wake) ->
            new Reconciler(
                cloud,
                requests.settings(),
                projectCheck,
                scheduler,
                wake,
                new OrphanGauge(requests, time, meters)::update,
                meters),
        mode,
        events,
        gates);
  }
}
