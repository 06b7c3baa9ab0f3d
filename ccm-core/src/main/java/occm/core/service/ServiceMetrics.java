package occm.core.service;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import occm.core.model.Condition;
import occm.core.model.ServiceName;

/** The Service controller's metrics: Kubernetes' usual ones, and how Services converge. */
final class ServiceMetrics {
  private final ServicesByReason byReason;
  private final ConditionGauges conditions;
  private final Counter syncs;
  private final Counter nodeSyncErrors;
  private final Timer nodeSyncs;
  private final Timer hostUpdates;
  private final Timer convergence;

  ServiceMetrics(MeterRegistry registry, Collection<TrackedService> services) {
    byReason = new ServicesByReason(registry);
    conditions = new ConditionGauges(registry);
    syncs =
        Counter.builder("service_controller_loadbalancer_sync")
            .description("Syncs of a load balancer's members with the Nodes.")
            .register(registry);
    nodeSyncErrors =
        Counter.builder("service_controller_nodesync_error")
            .description("Syncs of members that failed.")
            .register(registry);
    nodeSyncs =
        doubling(
            registry,
            "service_controller_nodesync_latency",
            "Time taken to queue the Services after a Node change.");
    hostUpdates =
        doubling(
            registry,
            "service_controller_update_loadbalancer_host_latency",
            "Time taken to update one load balancer's members.");
    convergence =
        doubling(
            registry,
            "occm_service_converge",
            "Time from noticing a change until the load balancer matches.");
    for (var state : TrackedService.State.values()) {
      Gauge.builder(
              "occm_services",
              () -> services.stream().filter(service -> service.state == state).count())
          .description("Services of type LoadBalancer, by state.")
          .tag("state", state.name().toLowerCase(Locale.ROOT))
          .register(registry);
    }
  }

  /** Without a condition, the Service is in no series. */
  void show(ServiceName name, Optional<Condition> condition) {
    byReason.set(name, condition.map(Condition::reason));
    conditions.set(name, condition);
  }

  void converged(Duration taken) {
    convergence.record(taken);
  }

  void nodesQueued(Duration taken) {
    nodeSyncs.record(taken);
  }

  void membersUpdated(Duration taken) {
    syncs.increment();
    hostUpdates.record(taken);
  }

  void memberUpdateFailed() {
    nodeSyncErrors.increment();
  }

  private static Timer doubling(MeterRegistry registry, String name, String description) {
    var buckets = IntStream.range(0, 15).mapToObj(power -> Duration.ofSeconds(1L << power));
    return Timer.builder(name)
        .description(description)
        .serviceLevelObjectives(buckets.toArray(Duration[]::new))
        .register(registry);
  }
}
