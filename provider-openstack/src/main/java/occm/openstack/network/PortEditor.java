package occm.openstack.network;

import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.cache.LookupCache;

/**
 * Changes the security groups and address pairs of ports, and keeps what others put there. Changes
 * that wait for the same port share one write, so a process should have one editor, and a caller
 * should hand over all its ports at once.
 *
 * <p>A port that is already right, has gone or has port security off needs no write.
 */
public final class PortEditor {
  private static final int WRITERS = 16;

  private final Executor helpers;
  private final LookupCache<String, PortEditQueue> queues;
  private final Supplier<PortEditQueue> newQueue;

  /**
   * Makes an editor.
   *
   * @param helpers runs writes to different ports side by side; {@code Runnable::run} for none
   */
  public PortEditor(OpenStack cloud, Timekeeper time, Executor helpers) {
    this.helpers = helpers;
    var writers = new Semaphore(WRITERS, true);
    this.queues = new LookupCache<>(time, Duration.ofMinutes(10));
    this.newQueue = () -> new PortEditQueue(cloud, writers);
  }

  /**
   * Tries every port while Neutron answers, and then throws the first failure.
   *
   * @return the ports as they are now, without those that have gone
   */
  public List<Port> apply(Collection<Port> ports, PortChange change) {
    return apply(ports, change, () -> {});
  }

  /** Runs {@code beforeWriting} once the edits are queued, where others' may still join them. */
  public List<Port> apply(Collection<Port> ports, PortChange change, Runnable beforeWriting) {
    var changes = List.of(change);
    var edits = ports.stream().map(port -> enqueue(port, changes)).toList();
    if (!edits.isEmpty()) {
      beforeWriting.run();
    }
    var failures = settle(edits).values();
    if (!failures.isEmpty()) {
      throw failures.iterator().next();
    }
    return edits.stream().flatMap(edit -> edit.outcome().stream()).toList();
  }

  /** Returns the failures by port ID. */
  public Map<String, ProblemException> applyEach(Map<Port, List<PortChange>> changes) {
    return settle(
        changes.entrySet().stream()
            .map(entry -> enqueue(entry.getKey(), entry.getValue()))
            .toList());
  }

  private PortEditQueue.Edit enqueue(Port port, List<PortChange> changes) {
    var queue = queues.get(port.id(), () -> Optional.of(newQueue.get())).orElseThrow();
    // A port keeps its queue for as long as edits come.
    queues.put(port.id(), queue);
    return queue.enqueue(port, changes);
  }

  private Map<String, ProblemException> settle(List<PortEditQueue.Edit> edits) {
    // Once Neutron is known to be down, a thousand ports need not each wait for a timeout.
    var outage = new AtomicReference<ProblemException>();
    Runnable sweep =
        () ->
            edits.stream()
                .takeWhile(_ -> outage.get() == null)
                .forEach(
                    edit ->
                        edit.settleUnlessBusy()
                            .filter(PortEditor::isOutage)
                            .ifPresent(outage::set));
    for (int i = 0; i < Math.min(WRITERS, edits.size()) - 1; i++) {
      helpers.execute(sweep);
    }
    sweep.run();
    var failures = new LinkedHashMap<String, ProblemException>();
    for (var edit : edits) {
      Optional.ofNullable(outage.get()).ifPresent(edit::giveUp);
      var failure = edit.await();
      failure.ifPresent(cause -> failures.put(edit.portId(), cause));
      failure.filter(PortEditor::isOutage).ifPresent(outage::set);
    }
    return failures;
  }

  private static boolean isOutage(ProblemException failure) {
    return !(failure instanceof OpenStackException answer)
        || answer.status() == 0
        || answer.status() > 500;
  }
}
