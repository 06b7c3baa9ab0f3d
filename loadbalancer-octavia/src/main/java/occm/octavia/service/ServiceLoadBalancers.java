package occm.octavia.service;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.safety.Mode;
import occm.core.service.LoadBalancers;
import occm.core.service.Progress;
import occm.core.service.ServiceAccess;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Request;
import occm.octavia.reconcile.OwnerAccess;
import occm.octavia.reconcile.Reconciler;

/**
 * Hands each Service to the {@link Reconciler}, and wakes all at a drift check or a change of mode.
 */
public final class ServiceLoadBalancers implements LoadBalancers {
  private static final Duration MODE_POLL = Duration.ofSeconds(3);

  private final ServiceRequests requests;
  private final BiFunction<Scheduler, Consumer<Owner>, Reconciler> starter;
  private final Supplier<Mode> mode;
  private final Function<ServiceAccess, OwnerAccess> owners;
  private Optional<Reconciler> reconciler = Optional.empty();
  private Consumer<ServiceName> wake = _ -> {};

  public ServiceLoadBalancers(
      ServiceRequests requests,
      BiFunction<Scheduler, Consumer<Owner>, Reconciler> starter,
      Supplier<Mode> mode,
      Events events,
      BiConsumer<Service, Set<String>> gates) {
    this.requests = requests;
    this.starter = starter;
    this.mode = mode;
    this.owners = access -> new ServiceOwner(access, events, gates);
  }

  @Override
  public ServiceClasses classes() {
    return requests.classes();
  }

  @Override
  public void start(Scheduler scheduler, Consumer<ServiceName> wake) {
    this.wake = wake;
    reconciler =
        Optional.of(
            starter.apply(
                scheduler, owner -> wake.accept(new ServiceName(owner.namespace(), owner.name()))));
    new Dependents(requests.cluster(), wake).follow(scheduler);
    var interval = requests.settings().driftCheck();
    if (!interval.isZero()) {
      Function<String, Next> check =
          _ -> {
            reconciler.ifPresent(Reconciler::beginDriftCheck);
            wakeAll();
            return new Next.After(interval);
          };
      scheduler
          .queue("load-balancer-drift", 1, new Backoff(interval, interval), check)
          .addAfter("all", interval);
    }
    var lastMode = new AtomicReference<>(mode.get());
    scheduler.every(
        "load-balancer-mode",
        MODE_POLL,
        () -> {
          var current = mode.get();
          if (lastMode.getAndSet(current) != current) {
            wakeAll();
          }
        });
  }

  @Override
  public Progress ensure(ServiceAccess access) {
    return reconcile(requests.of(access.service(), mode.get()), access);
  }

  @Override
  public Progress remove(ServiceAccess access) {
    var progress = reconcile(requests.toRemove(access.service(), mode.get()), access);
    if (progress instanceof Progress.Removed) {
      // A Service that waits for this one's address need not sit out its back-off.
      var freed =
          access.service().ingress().stream().map(Ingress::ip).filter(ip -> !ip.isEmpty()).toList();
      requests.cluster().services().stream()
          .filter(
              other ->
                  classes().serves(other)
                      && freed.contains(ServiceRequests.requestedAddress(other)))
          .forEach(other -> wake.accept(other.name()));
    }
    return progress;
  }

  private Progress reconcile(Request request, ServiceAccess access) {
    return ServiceStatus.of(reconciler.orElseThrow().reconcile(request, owners.apply(access)));
  }

  private void wakeAll() {
    for (var service : requests.cluster().services()) {
      if (reconciler.orElseThrow().knows(ServiceRequests.ownerOf(service))) {
        wake.accept(service.name());
      }
    }
  }
}
