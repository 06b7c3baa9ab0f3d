package occm.octavia.plan.draft;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.Step.OnFailure;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** A plan while the planners add to it. */
public final class Draft {
  public final List<Problem> errors = new ArrayList<>();
  public final List<Problem> warnings = new ArrayList<>();
  public final Map<StateAnnotation, String> annotations = new EnumMap<>(StateAnnotation.class);
  public final List<PublishedAddress> addresses = new ArrayList<>();
  public final List<Step> steps = new ArrayList<>();
  public Optional<LoadBalancer> pending = Optional.empty();

  public boolean awaitsPublication;
  public boolean sharesNodePorts;

  public final List<Problem> unapplied = new ArrayList<>();

  /** By the ID of a step that interrupts traffic: why, or how to avoid that. */
  public final Map<Integer, String> notes = new HashMap<>();

  private Optional<Outcome.Progressing> awaited = Optional.empty();
  private final Set<String> timedWaits = new HashSet<>();
  private final List<Owner> awaitedOwners = new ArrayList<>();
  private final Set<Integer> routine = new HashSet<>();
  private String repairing = "";
  private AtomicInteger nextId = new AtomicInteger();

  /** A draft that begins with these steps, and that {@link #join} can merge with another. */
  public Draft fork() {
    var fork = new Draft();
    fork.steps.addAll(steps);
    fork.routine.addAll(routine);
    fork.nextId = nextId;
    return fork;
  }

  /** Puts another fork's steps in front. Its errors are not taken. */
  public void join(Draft other) {
    steps.removeAll(other.steps);
    steps.addAll(0, other.steps);
    routine.addAll(other.routine);
    notes.putAll(other.notes);
    other.annotations.forEach(annotations::putIfAbsent);
    pending = other.pending.or(() -> pending);
    sharesNodePorts |= other.sharesNodePorts;
  }

  /** Keeps the plan from settling, and wakes the {@code others} that it waits for. */
  public void await(String activity, Duration recheck, List<Owner> others) {
    awaited = Optional.of(new Outcome.Progressing(activity, recheck));
    awaitedOwners.addAll(others);
  }

  /**
   * How much of {@code time} is left since a plan first began this wait. Negative once it is over.
   */
  public Duration timeLeft(History history, String wait, Duration time) {
    timedWaits.add(wait);
    return time.minus(history.waitedFor().apply(wait));
  }

  /** Waits for {@code time} from when a plan first asked. Returns whether some of it is left. */
  public boolean pause(History history, String activity, Duration time) {
    var left = timeLeft(history, activity, time);
    if (left.isPositive()) {
      await(activity, left, List.of());
    }
    return left.isPositive();
  }

  public Waits waits() {
    return new Waits(awaited, Set.copyOf(timedWaits), List.copyOf(awaitedOwners));
  }

  /** Explains the step that was added last. */
  public void note(String text) {
    notes.put(steps.getLast().id(), text);
  }

  public void save(SavedState.Edit edit) {
    annotations.put(edit.annotation(), edit.text());
  }

  /** A warning that also keeps the owner from being Ready. */
  public void unapplied(Problem problem) {
    warnings.add(problem);
    unapplied.add(problem);
  }

  /** Adds a step that waits only for its target. Returns a reference to the step's result. */
  public Ref add(Action action) {
    return addAfter(List.of(), action);
  }

  /** Adds a step that waits for every earlier one. */
  public Ref addAfterAll(Action action) {
    return addAfter(steps, action);
  }

  /** Waits for every earlier step but member writes, which may never end if members churn. */
  public Ref addAfterAllButMembers(Action action) {
    return addAfter(
        steps.stream().filter(step -> !step.is(OctaviaAction.MemberWrite.class)).toList(), action);
  }

  /** Adds a step that waits for the earlier ones of a type. */
  public Ref addAfter(Class<? extends Action> type, Action action) {
    return addAfter(steps.stream().filter(step -> step.is(type)).toList(), action);
  }

  public Ref addAfter(List<Step> earlier, Action action) {
    var after = new HashSet<>(earlier.stream().map(Step::id).toList());
    // A Node keeps the security group for as long as it may be a member.
    if (!(action instanceof SecurityGroupAction.RemoveFromPorts)) {
      after.removeAll(routine);
    }
    if (action instanceof Action.Targeted targeted
        && targeted.target() instanceof Ref.ResultOf(int creator)) {
      after.add(creator);
    }
    int id = nextId.getAndIncrement();
    steps.add(new Step(id, action, Set.copyOf(after), onFailure(action), repairing));
    return new Ref.ResultOf(id);
  }

  /** The steps that {@code planning} adds. */
  public List<Step> stepsOf(Runnable planning) {
    int before = steps.size();
    planning.run();
    return List.copyOf(steps.subList(before, steps.size()));
  }

  /** Adds these actions in front of the {@code waiting} steps, which then wait for them. */
  public void addBefore(List<Step> waiting, List<Action> actions) {
    var added = stepsOf(() -> actions.forEach(this::add));
    steps.removeAll(added);
    steps.addAll(steps.indexOf(waiting.getFirst()), added);
    steps.replaceAll(step -> waiting.contains(step) ? step.after(added) : step);
  }

  /**
   * Drops the steps that match, and those that wait for a dropped one unless they are {@code
   * spared}.
   */
  public void drop(Predicate<Step> unwanted, Predicate<Step> spared) {
    var dropped = new HashSet<Integer>();
    for (var step : steps) {
      if (!spared.test(step)
          && (unwanted.test(step) || !Collections.disjoint(step.after(), dropped))) {
        dropped.add(step.id());
      }
    }
    steps.removeIf(step -> dropped.contains(step.id()));
  }

  /** Nothing waits for these steps, since they follow members that keep changing. */
  public void routine(List<Step> some) {
    some.forEach(step -> routine.add(step.id()));
  }

  /** Marks the steps that {@code planning} adds as the repair of the child with this label. */
  public List<Step> repair(String label, Runnable planning) {
    repairing = label;
    var added = stepsOf(planning);
    repairing = "";
    return added;
  }

  /** Adds nothing if no field changes. */
  public void update(Claim claim, Kind kind, String id, String label, List<FieldChange> changes) {
    // Children are found by the load balancer's name and tags, so those are updated last.
    update(claim, kind, id, label, changes, kind == Kind.LOAD_BALANCER ? steps : List.of());
  }

  public void update(
      Claim claim, Kind kind, String id, String label, List<FieldChange> edit, List<Step> after) {
    if (!edit.stream().allMatch(FieldChange::isResent)) {
      addAfter(
          after, new OctaviaAction.Update(claim.ref(), new Ref.Existing(id), kind, label, edit));
    }
  }

  public void delete(Claim claim, Kind kind, String id, String label, Action.Impact impact) {
    add(new OctaviaAction.Delete(claim.ref(), new Ref.Existing(id), kind, label, impact));
  }

  public boolean hasError(Reason reason) {
    return errors.stream().anyMatch(error -> error.reason() == reason);
  }

  public boolean isClear() {
    return steps.stream().allMatch(this::isRoutine)
        && errors.isEmpty()
        && pending.isEmpty()
        && awaited.isEmpty();
  }

  /**
   * One refused setting must not keep the members from following the Nodes. After any other Octavia
   * failure, the load balancer may be pending.
   */
  private static OnFailure onFailure(Action action) {
    return switch (action) {
      case SecurityGroupAction _, CertificateAction _, DeleteVipPort _ -> OnFailure.CONTINUE;
      case FloatingIpAction _,
          OctaviaAction.CreateLoadBalancer _,
          OctaviaAction.DeleteLoadBalancer _ ->
          OnFailure.STOP;
      case OctaviaAction.Update update when update.kind() == Kind.LOAD_BALANCER -> OnFailure.STOP;
      case OctaviaAction.Write _ -> OnFailure.CONTINUE_IF_REFUSED;
    };
  }

  public boolean isRoutine(Step step) {
    return routine.contains(step.id());
  }
}
