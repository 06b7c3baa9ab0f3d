package occm.octavia.plan;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import occm.octavia.model.observed.Read;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.plan.draft.History;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Chooses the next write to Octavia, which takes one at a time. Steps keep their planned order,
 * except while members keep changing: pools then alternate with each other and with other steps.
 */
public final class WriteOrder {
  private WriteOrder() {}

  /** {@code routine} steps only update members that keep changing. */
  static List<Step> of(List<Step> steps, Predicate<Step> routine, History.Turns turns) {
    var writes = steps.stream().filter(step -> step.is(OctaviaAction.class)).toList();
    var first = writes.stream().filter(routine.negate()).findFirst();
    var other =
        first
            .filter(WriteOrder::setsRanges)
            .or(() -> writes.stream().filter(WriteOrder::reopensPort).findFirst())
            .or(() -> first);
    var longestUnwritten =
        writes.stream()
            .filter(routine)
            .min(comparingInt(step -> turns.poolsWritten().indexOf(poolOf(step).orElse(""))));
    var next =
        other.filter(step -> turns.membersWereLast() || isUrgent(step)).or(() -> longestUnwritten);
    var ordered = new ArrayList<>(steps);
    next.ifPresent(
        step -> {
          int from = ordered.indexOf(writes.getFirst());
          // Writes to Neutron that come between stay in front of the step.
          var passed =
              ordered.subList(from, ordered.indexOf(step)).stream()
                  .filter(one -> one.is(OctaviaAction.class) || !one.after().isEmpty())
                  .toList();
          ordered.removeAll(passed);
          ordered.addAll(ordered.indexOf(step) + 1, passed);
        });
    return List.copyOf(ordered);
  }

  /** The reads that must be fresh before the plan's next steps run, or its outcome is reported. */
  public static Predicate<Read> needs(Plan plan, List<Step> held) {
    boolean waits =
        plan.waits().outcome().isPresent()
            || plan.pending().filter(root -> root.isPending()).isPresent();
    if (!held.isEmpty()
        || !plan.errors().isEmpty()
        || (plan.steps().isEmpty() && plan.addresses().isEmpty() && !waits)) {
      return _ -> true;
    }
    var next = new ArrayList<Step>();
    var blocked = new HashSet<Integer>();
    for (var step : plan.steps()) {
      boolean isWrite = step.is(OctaviaAction.class);
      boolean runs =
          Collections.disjoint(step.after(), blocked)
              && !(isWrite && Step.any(next, OctaviaAction.class));
      if (runs) {
        next.add(step);
      }
      if (isWrite || !runs) {
        blocked.add(step.id());
      }
    }
    return read -> next.stream().anyMatch(read::isNeededBy);
  }

  /** The existing pool whose members the step writes. */
  public static Optional<String> poolOf(Step step) {
    return step.action() instanceof OctaviaAction.MemberWrite write
            && write.target() instanceof Ref.Existing(var id)
        ? Optional.of(id)
        : Optional.empty();
  }

  /** Source ranges may be narrowing, and a port is down until its listener exists. */
  private static boolean isUrgent(Step step) {
    return setsRanges(step) || step.creates(Kind.LISTENER);
  }

  private static boolean setsRanges(Step step) {
    return step.changes().stream().anyMatch(change -> change.field().equals("allowed_cidrs"));
  }

  /** Whether the step gives a listener to a pool that lost its own, and waits for nothing. */
  private static boolean reopensPort(Step step) {
    return step.after().isEmpty()
        && step.action() instanceof OctaviaAction.Create create
        && create.fields().containsKey("default_pool_id");
  }

  /**
   * The steps that keep a load balancer serving while the creation of its successor has to wait.
   */
  public static List<Step> upkeep(Plan plan, List<Step> steps) {
    var deletions =
        steps.stream()
            .filter(step -> step.is(OctaviaAction.DeleteLoadBalancer.class))
            .map(Step::id)
            .toList();
    boolean beside =
        plan.target().isPresent()
            && steps.stream()
                .anyMatch(
                    step ->
                        step.is(OctaviaAction.CreateLoadBalancer.class)
                            && Collections.disjoint(step.after(), deletions));
    return steps.stream()
        .filter(
            step ->
                beside
                    && !deletions.contains(step.id())
                    && (step.is(SecurityGroupAction.class)
                        || (step.action() instanceof OctaviaAction.Write write
                            && write.loadBalancer() instanceof Ref.Existing)))
        .toList();
  }
}
