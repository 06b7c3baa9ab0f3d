package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Action;
import occm.octavia.model.DeleteVipPort;
import occm.octavia.model.FieldChange;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Owner;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.Ref;
import occm.octavia.model.SavedState;
import occm.octavia.model.SecurityGroupAction;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.model.Step.OnFailure;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** A plan while the planners add to it. */
final class Draft {
  final List<Problem> errors = new ArrayList<>();
  final List<Problem> warnings = new ArrayList<>();
  final Map<StateAnnotation, String> annotations = new EnumMap<>(StateAnnotation.class);
  final List<PublishedAddress> addresses = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();
  Optional<LoadBalancer> pending = Optional.empty();
  Optional<Owner> awaitedHost = Optional.empty();
  boolean awaitsPublication;
  boolean sharesNodePorts;

  private final List<Problem> unapplied = new ArrayList<>();
  private final Set<Integer> routine = new HashSet<>();
  private String repairing = "";

  void save(SavedState.Edit edit) {
    annotations.put(edit.annotation(), edit.text());
  }

  /** A warning that also keeps the owner from being Ready. */
  void unapplied(Problem problem) {
    warnings.add(problem);
    unapplied.add(problem);
  }

  /** Adds a step that waits for nothing but its target. Returns a reference to what it creates. */
  Ref add(Action action) {
    return addAfter(List.of(), action);
  }

  /** Adds a step that waits for every earlier one. */
  Ref addAfterAll(Action action) {
    return addAfter(steps, action);
  }

  /** The same but for changes of members, which under steady change would never end. */
  Ref addAfterAllButMembers(Action action) {
    return addAfter(
        steps.stream().filter(step -> !step.is(OctaviaAction.MemberWrite.class)).toList(), action);
  }

  /** Adds a step that waits for the earlier ones of a type. */
  Ref addAfter(Class<? extends Action> type, Action action) {
    return addAfter(steps.stream().filter(step -> step.is(type)).toList(), action);
  }

  Ref addAfter(List<Step> earlier, Action action) {
    var after = new HashSet<>(earlier.stream().map(Step::id).toList());
    // A Node keeps the security group for as long as it may be a member.
    if (!(action instanceof SecurityGroupAction.RemoveFromPorts)) {
      after.removeAll(routine);
    }
    if (action instanceof Action.Targeted targeted
        && targeted.target() instanceof Ref.ResultOf(int creator)) {
      after.add(creator);
    }
    steps.add(new Step(steps.size(), action, Set.copyOf(after), onFailure(action), repairing));
    return new Ref.ResultOf(steps.size() - 1);
  }

  /** The steps that {@code planning} adds. */
  List<Step> stepsOf(Runnable planning) {
    int before = steps.size();
    planning.run();
    return List.copyOf(steps.subList(before, steps.size()));
  }

  /** Nothing waits for these steps, since they follow members that keep changing. */
  void routine(List<Step> some) {
    some.forEach(step -> routine.add(step.id()));
  }

  /** Marks the steps that {@code planning} adds as the repair of the child with this label. */
  List<Step> repair(String label, Runnable planning) {
    repairing = label;
    var added = stepsOf(planning);
    repairing = "";
    return added;
  }

  /** Adds nothing if no field changes. */
  void update(Claim claim, Kind kind, String id, String label, List<FieldChange> changes) {
    // Children are found through the load balancer's name and tags, so those change only after
    // them.
    update(claim, kind, id, label, changes, kind == Kind.LOAD_BALANCER ? steps : List.of());
  }

  void update(
      Claim claim,
      Kind kind,
      String id,
      String label,
      List<FieldChange> changes,
      List<Step> after) {
    if (!changes.stream().allMatch(FieldChange::isResent)) {
      addAfter(
          after, new OctaviaAction.Update(claim.ref(), new Ref.Existing(id), kind, label, changes));
    }
  }

  void delete(Claim claim, Kind kind, String id, String label, Action.Impact impact) {
    add(new OctaviaAction.Delete(claim.ref(), new Ref.Existing(id), kind, label, impact));
  }

  boolean hasError(Reason reason) {
    return errors.stream().anyMatch(error -> error.reason() == reason);
  }

  boolean isClear() {
    return steps.stream().allMatch(this::isRoutine) && errors.isEmpty() && pending.isEmpty();
  }

  Plan toPlan(PlanInput input) {
    return new Plan(
        input,
        WriteOrder.of(steps, this::isRoutine, input.history().turns()),
        errors.stream().distinct().toList(),
        warnings.stream().distinct().toList(),
        unapplied.stream().distinct().toList(),
        Collections.unmodifiableMap(annotations),
        pending,
        awaitedHost,
        errors.isEmpty() ? List.copyOf(addresses) : List.of(),
        awaitsPublication,
        sharesNodePorts);
  }

  /**
   * One refused setting must not keep the members from following the Nodes. After any other failure
   * of Octavia's, the load balancer may be pending.
   */
  private static OnFailure onFailure(Action action) {
    return switch (action) {
      case SecurityGroupAction _, DeleteVipPort _ -> OnFailure.CONTINUE;
      case FloatingIpAction _,
          OctaviaAction.CreateLoadBalancer _,
          OctaviaAction.DeleteLoadBalancer _ ->
          OnFailure.STOP;
      case OctaviaAction.Update update when update.kind() == Kind.LOAD_BALANCER -> OnFailure.STOP;
      case OctaviaAction.Write _ -> OnFailure.CONTINUE_IF_REFUSED;
    };
  }

  private boolean isRoutine(Step step) {
    return routine.contains(step.id());
  }
}
