package occm.octavia.model.step;

import static java.util.Comparator.comparing;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occm.openstack.octavia.Octavia.Kind;

/**
 * One action of a plan, and when it may run.
 *
 * @param id unique in the plan
 * @param after the steps that must have finished first
 * @param repairs the label of the child in ERROR that it repairs, or empty
 */
public record Step(int id, Action action, Set<Integer> after, OnFailure onFailure, String repairs) {
  /** Whether independent later steps still run after this step fails. */
  public enum OnFailure {
    CONTINUE,
    CONTINUE_IF_REFUSED,
    STOP
  }

  public String describe() {
    return action.summary().text();
  }

  public boolean is(Class<? extends Action> type) {
    return type.isInstance(action);
  }

  public static boolean any(List<Step> steps, Class<? extends Action> type) {
    return steps.stream().anyMatch(step -> step.is(type));
  }

  /** Security group steps come first, since a new load balancer does not depend on them. */
  public static List<Step> groupsFirst(List<Step> steps) {
    return steps.stream().sorted(comparing(step -> !step.is(SecurityGroupAction.class))).toList();
  }

  /** Empty unless the step updates a resource of Octavia. */
  public List<FieldChange> changes() {
    return action instanceof OctaviaAction.Update update ? update.changes() : List.of();
  }

  /** Whether the step only puts certificates in the place of others. */
  public boolean renewsCertificates() {
    var changed = changes().stream().filter(one -> !one.isResent()).toList();
    return !changed.isEmpty()
        && changed.stream()
            .allMatch(
                one ->
                    one.field().matches(".*_container_refs?")
                        && one.to() != null
                        && !"".equals(one.from()));
  }

  public boolean creates(Kind kind) {
    return action instanceof OctaviaAction.Create create && create.kind() == kind;
  }

  public boolean deletes(Kind kind) {
    return action instanceof OctaviaAction.Delete delete && delete.kind() == kind;
  }

  public Step after(List<Step> more) {
    var all = new HashSet<>(after);
    more.forEach(step -> all.add(step.id()));
    return new Step(id, action, all, onFailure, repairs);
  }
}
