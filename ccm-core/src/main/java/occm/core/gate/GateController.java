package occm.core.gate;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import occm.core.model.ClusterView;
import occm.core.model.GatedPod;
import occm.core.model.Service;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens each gated Pod's gate once the load balancers report that they can send it traffic. */
public final class GateController {
  private static final Logger LOG = LoggerFactory.getLogger(GateController.class);
  private static final Backoff RETRY = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(30));
  private static final int WORKERS = 4;

  private record PodName(String namespace, String name) {
    @Override
    public String toString() {
      return namespace + "/" + name;
    }
  }

  private final ClusterView cluster;
  private final GateWriter writer;
  private final Predicate<Service> hasPodMembers;
  private final Map<String, Set<String>> reachedByServiceUid = new ConcurrentHashMap<>();
  private final WorkQueue<PodName> pods;

  public GateController(
      ClusterView cluster,
      GateWriter writer,
      Predicate<Service> hasPodMembers,
      Scheduler scheduler) {
    this.cluster = cluster;
    this.writer = writer;
    this.hasPodMembers = hasPodMembers;
    this.pods = scheduler.queue("readiness-gate", WORKERS, RETRY, this::reconcile);
  }

  public void start() {
    cluster.onGatedPodChange(change -> change.after().ifPresent(this::queue));
    cluster.onServiceChange(
        change -> {
          change
              .before()
              .map(Service::uid)
              .filter(uid -> !change.after().map(Service::uid).equals(Optional.of(uid)))
              .ifPresent(reachedByServiceUid::remove);
          queueNamespaceOf(change.latest());
        });
  }

  /** Takes the UIDs of the gated Pods for which the Service has nothing left to do. */
  public void report(Service service, Set<String> podUids) {
    var before =
        podUids.isEmpty()
            ? reachedByServiceUid.remove(service.uid())
            : reachedByServiceUid.put(service.uid(), podUids);
    if (!podUids.isEmpty() && !podUids.equals(before)) {
      queueNamespaceOf(service);
    }
  }

  private void queueNamespaceOf(Service service) {
    cluster.gatedPods(service.name().namespace()).forEach(this::queue);
  }

  private void queue(GatedPod pod) {
    if (pod.isShut()) {
      pods.add(new PodName(pod.namespace(), pod.name()));
    }
  }

  private Next reconcile(PodName name) {
    var services =
        cluster.services().stream()
            .filter(service -> service.name().namespace().equals(name.namespace()))
            .filter(hasPodMembers)
            .toList();
    try {
      cluster.gatedPods(name.namespace()).stream()
          .filter(pod -> pod.name().equals(name.name()))
          .findFirst()
          .ifPresent(
              pod ->
                  GatePlanner.plan(
                          pod,
                          services,
                          service ->
                              reachedByServiceUid
                                  .getOrDefault(service.uid(), Set.of())
                                  .contains(pod.uid()))
                      .ifPresent(gate -> writer.set(pod, gate)));
      return new Next.Done();
    } catch (ProblemException failure) {
      LOG.warn("{}", failure.getMessage());
      return new Next.Retry();
    }
  }
}
