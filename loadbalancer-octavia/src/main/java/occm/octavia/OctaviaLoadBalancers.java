package occm.octavia;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.service.LoadBalancers;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.inspect.OrphanGauge;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.reconcile.Reconciler;
import occm.octavia.service.ServiceLoadBalancers;
import occm.octavia.service.ServiceRequests;

/** Wires this module's packages into the {@link LoadBalancers} that the Service controller uses. */
public final class OctaviaLoadBalancers {
  private OctaviaLoadBalancers() {}

  public static LoadBalancers create(
      ServiceRequests requests,
      Cloud cloud,
      ProjectCheck projectCheck,
      Supplier<Mode> mode,
      Events events,
      Timekeeper time,
      MeterRegistry meters) {
    ServiceLoadBalancers.Regions regions =
        (scheduler, wake) -> {
          var orphans = new OrphanGauge(requests, time, meters);
          var reconciler =
              new Reconciler(
                  cloud,
                  requests.settings(),
                  projectCheck,
                  scheduler,
                  wake,
                  orphans::update,
                  time,
                  meters);
          return Map.of(LoadBalancerSpec.GLOBAL_REGION, reconciler);
        };
    return new ServiceLoadBalancers(requests, regions, mode, events);
  }
}
