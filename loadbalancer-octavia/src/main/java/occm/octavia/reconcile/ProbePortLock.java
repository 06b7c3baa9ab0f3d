package occm.octavia.reconcile;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import occm.core.time.Timekeeper;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.step.Step;
import occm.octavia.plan.Plan;
import occm.octavia.plan.ProbePort;

/** Lets one owner at a time have ovn make a {@link ProbePort}. Once it exists, none waits. */
final class ProbePortLock {
  /** A load balancer that is stuck must not hold up the others. */
  private static final Duration LONGEST = Duration.ofMinutes(1);

  private record Holder(Owner owner, Duration since) {}

  private final Consumer<Owner> wake;
  private final Timekeeper time;
  private final Map<Owner, ProbePort> shown = new HashMap<>();
  private final Set<Owner> waiting = new LinkedHashSet<>();
  private Optional<Holder> holder = Optional.empty();

  ProbePortLock(Consumer<Owner> wake, Timekeeper time) {
    this.wake = wake;
    this.time = time;
  }

  synchronized void planned(Plan plan) {
    var owner = plan.request().owner();
    shown.compute(owner, (_, _) -> ProbePort.shownBy(plan).orElse(null));
    if (plan.pending().isEmpty() && holder.filter(one -> one.owner().equals(owner)).isPresent()) {
      holder = Optional.empty();
      waiting.forEach(wake);
      waiting.clear();
    }
  }

  /**
   * Empty if the steps may run. The owner then has the lock, if it needs it, until they are done.
   */
  synchronized Optional<Outcome> reasonToWait(Plan plan, List<Step> due) {
    if (ProbePort.neededBy(plan, due).filter(port -> !shown.containsValue(port)).isEmpty()) {
      return Optional.empty();
    }
    var owner = plan.request().owner();
    var now = time.elapsed();
    if (holder
        .filter(one -> !one.owner().equals(owner) && now.minus(one.since()).compareTo(LONGEST) < 0)
        .isEmpty()) {
      holder = Optional.of(new Holder(owner, now));
      return Optional.empty();
    }
    waiting.add(owner);
    return Optional.of(
        new Outcome.Progressing(
            "Waiting for another Service's monitor, since ovn must make the first one alone.",
            LONGEST));
  }
}
