package occm.openstack.network;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;

/**
 * Changes the security groups and address pairs of ports, and keeps what others put there. Changes
 * that wait for the same port share one write, so a process should have one editor, and a caller
 * should hand over all its ports at once.
 *
 * <p>A port that is already right, has gone or has port security off needs no write.
 */
public final class PortEditor {
  private static final int HELPERS = 15;

  private final Executor helpers;
  private final LoadingCache<String, PortLane> lanes;

  /**
   * Makes an editor.
   *
   * @param helpers runs writes to different ports side by side; {@code Runnable::run} for none
   */
  public PortEditor(OpenStack cloud, Timekeeper time, Executor helpers) {
    this.helpers = helpers;
    this.lanes =
        Caffeine.newBuilder()
            .ticker(() -> time.elapsed().toNanos())
            .executor(Runnable::run)
            .expireAfterAccess(Duration.ofMinutes(10))
            .build(_ -> new PortLane(cloud));
  }

  /** Tries every port while Neutron answers, and then throws the first failure. */
  public void apply(Collection<Port> ports, PortChange change) {
    var changes = new LinkedHashMap<Port, List<PortChange>>();
    ports.forEach(port -> changes.put(port, List.of(change)));
    var failures = applyEach(changes).values();
    if (!failures.isEmpty()) {
      throw failures.iterator().next();
    }
  }

  /** Returns the failures by port ID. */
  public Map<String, ProblemException> applyEach(Map<Port, List<PortChange>> changes) {
    var edits =
        changes.entrySet().stream()
            .map(entry -> lanes.get(entry.getKey().id()).enqueue(entry.getKey(), entry.getValue()))
            .toList();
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
    for (int i = 0; i < Math.min(HELPERS, edits.size() - 1); i++) {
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
