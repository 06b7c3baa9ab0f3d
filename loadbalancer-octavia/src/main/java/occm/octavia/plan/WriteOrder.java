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
    var other = writes.stream().filter(routine.negate()).findFirst();
    var longestUnwritten =
        writes.stream()
            .filter(routine)
            .min(comparingInt(step -> turns.poolsWritten().indexOf(poolOf(step).orElse(""))));
    var next =
        other.filter(step -> turns.membersWereLast() || isUrgent(step)).or(() -> longestUnwritten);
    var ordered = new ArrayList<>(steps);
    next.ifPresent(
        step -> {
          int first = ordered.indexOf(writes.getFirst());
          // Writes to Neutron that come between stay in front of the step.
          var passed =
              ordered.subList(first, ordered.indexOf(step)).stream()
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
        plan.awaitedHost().isPresent()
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
    return step.changes().stream().anyMatch(change -> change.field().equals("allowed_cidrs"))
        || step.creates(Kind.LISTENER);
  }
}
