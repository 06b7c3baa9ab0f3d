package occm.octavia.plan.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Octavia.Kind;

/** Repairs an ACTIVE load balancer's children in ERROR. Any successful write clears the ERROR. */
public record RepairPlanner(PlanInput input, Draft draft, Claim claim) {

  /** Names a child in the repair history. The label stays the same when the child is replaced. */
  static String label(Kind kind, String label) {
    return kind.name().toLowerCase(Locale.ROOT) + " " + label;
  }

  /** The ranges are sent too, since a failed update may have left them unenforced. */
  public void resend(Listener listener, List<FieldChange> changes) {
    var fields = new ArrayList<>(changes);
    if (!listener.allowedCidrs().isEmpty()
        && changes.stream().noneMatch(change -> change.field().equals("allowed_cidrs"))) {
      fields.add(FieldChange.resent("allowed_cidrs", listener.allowedCidrs()));
    }
    fields.add(FieldChange.resent("admin_state_up", listener.adminStateUp()));
    resend(Kind.LISTENER, listener.id(), ListenerKey.labelOf(listener), fields);
  }

  public void resend(Kind kind, String id, String label, List<FieldChange> fields) {
    var update = new OctaviaAction.Update(claim.ref(), new Ref.Existing(id), kind, label, fields);
    if (isDue(label(kind, label))) {
      draft.repair(label(kind, label), () -> draft.add(update));
    }
  }

  /** Also adds an error if an earlier repair of the child failed. */
  boolean isDue(String label) {
    var repair = input.history().repairOf(label);
    if (repair.attempts() > 0) {
      draft.errors.add(
          new Problem(
              Reason.LOAD_BALANCER_CHILD_IN_ERROR,
              "Octavia left the %s in ERROR, and repairs have failed so far. They go on, at longer intervals."
                  .formatted(label),
              "Ask the cloud's operator to look at Octavia's logs for load balancer %s, or to fail it over."
                  .formatted(claim.id())));
    }
    return repair.due();
  }
}
