package occm.octavia.service;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.GatedPod;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.octavia.model.stored.StateAnnotation;

/** Wakes the Services whose plans depend on another object that has changed. */
record Dependents(ClusterView cluster, Consumer<ServiceName> wake) {
  /** Pods come and go together, and Octavia takes one write at a time. */
  private static final Duration PODS_SETTLE = Duration.ofMillis(500);

  void follow(Scheduler scheduler) {
    WorkQueue<ServiceName> pods =
        scheduler.queue(
            "load-balancer-pods",
            1,
            new Backoff(PODS_SETTLE, PODS_SETTLE),
            name -> {
              wake.accept(name);
              return new Next.Done();
            });
    cluster.onEndpointSliceChange(
        change ->
            cluster
                .service(change.latest().service())
                .filter(Service::hasFinalizer)
                .ifPresent(service -> pods.addAfter(service.name(), PODS_SETTLE)));
    cluster.onGatedPodChange(
        change -> {
          if (!change
              .before()
              .map(Dependents::membershipOf)
              .equals(change.after().map(Dependents::membershipOf))) {
            cluster.services().stream()
                .filter(service -> service.hasFinalizer() && change.latest().isSelectedBy(service))
                .forEach(service -> pods.addAfter(service.name(), PODS_SETTLE));
          }
        });
    cluster.onSecretChange(wake);
    cluster.onNamespaceChange(
        change -> wakeAll(service -> service.name().namespace().equals(change.latest().name())));
    cluster.onServiceChange(this::serviceChanged);
  }

  private void serviceChanged(Change<Service> change) {
    var before = change.before().map(ServiceRequests::sharingOf);
    var after = change.after().map(ServiceRequests::sharingOf);
    if (before.equals(after)
        && change
            .before()
            .map(Dependents::placeOf)
            .equals(change.after().map(Dependents::placeOf))) {
      return;
    }
    var both =
        Stream.concat(before.stream(), after.stream())
            .filter(
                fields -> fields.group().isPresent() || !fields.shareWith().namespaces().isEmpty())
            .distinct()
            .toList();
    for (var fields : both) {
      wakeAll(
          other ->
              !other.name().equals(change.latest().name())
                  && (fields.shareWith().includes(other.name().namespace())
                      || (fields.group().isPresent()
                          && fields.group().equals(ServiceRequests.sharingOf(other).group()))));
    }
  }

  private static List<Object> placeOf(Service service) {
    return List.of(
        service.ingress(),
        service.annotations().getOrDefault(StateAnnotation.LOAD_BALANCER_ID.annotation(), ""));
  }

  private static List<Object> membershipOf(GatedPod pod) {
    return List.of(pod.uid(), pod.canServe(), pod.addresses());
  }

  private void wakeAll(Predicate<Service> depends) {
    cluster.services().stream()
        .filter(service -> service.hasFinalizer() && depends.test(service))
        .forEach(service -> wake.accept(service.name()));
  }
}
