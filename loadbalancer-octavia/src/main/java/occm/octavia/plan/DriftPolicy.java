package occm.octavia.plan;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import occm.core.safety.Mode;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.StateAnnotation;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Tells drift from an edit, and holds back what the mode forbids. A step repairs drift if the cloud
 * once matched this same spec and, for a change of members, these same Nodes.
 *
 * @param appliedSpec the digest of the spec that the cloud last matched, if this process knows it
 * @param appliedNodes the digest of the Nodes that the cloud matched then
 */
public record DriftPolicy(Optional<String> appliedSpec, Optional<String> appliedNodes) {
  public static final DriftPolicy AT_START = new DriftPolicy(Optional.empty(), Optional.empty());

  /** In place of a digest while an edit is being applied, when the cloud matches no spec. */
  private static final String EDITING = "editing";

  /**
   * The steps of one plan, split into those to run and those to hold.
   *
   * @param next the policy for the next plan
   */
  public record Verdict(
      List<Step> run, List<Step> held, Predicate<Step> isDrift, DriftPolicy next) {}

  /** The policy once the cloud matches these inputs. */
  public static DriftPolicy matched(Plan plan, Inputs inputs) {
    return new DriftPolicy(
        Optional.of(digest(plan, inputs)),
        Optional.of(inputs.members())
            .filter(_ -> plan.steps().isEmpty() || plan.addresses().isEmpty()));
  }

  public Verdict judge(Plan plan) {
    var request = plan.request();
    var mode = request.inputs().mode();
    var digest = digest(plan, request.inputs());
    // In report mode, a Service with no stored digest counts as unedited: differences are drift.
    var recorded =
        appliedSpec
            .or(() -> request.saved().appliedSpec())
            .orElse(mode == Mode.REPORT ? digest : EDITING);
    boolean unedited =
        !request.deleting() && request.status().isPublished() && recorded.equals(digest);
    var sameNodes = appliedNodes.filter(request.inputs().members()::equals);
    Predicate<Step> isDrift =
        step ->
            unedited
                && !step.is(DeleteVipPort.class)
                && (sameNodes.isPresent() || !followsOthers(step, request));
    // On ovn, members may be removed only once some monitors have been deleted.
    var monitors =
        plan.steps().stream()
            .filter(step -> step.deletes(Kind.MONITOR) && isDrift.test(step))
            .map(Step::id)
            .toList();
    Predicate<Step> isHeld =
        step ->
            mode == Mode.PAUSED
                || (mode == Mode.REPORT
                    && (isDrift.test(step) || !Collections.disjoint(step.after(), monitors)));
    var run = plan.steps().stream().filter(isHeld.negate()).toList();
    var held = plan.steps().stream().filter(isHeld).toList();
    var applied =
        unedited ? Optional.of(digest) : run.isEmpty() ? appliedSpec : Optional.of(EDITING);
    return new Verdict(run, held, isDrift, new DriftPolicy(applied, sameNodes));
  }

  /** Adds {@code applied-spec}, which carries the digest over a restart in report mode. */
  public Map<StateAnnotation, String> withDigest(
      Map<StateAnnotation, String> annotations, Request request) {
    var all = new HashMap<>(annotations);
    var mode = request.inputs().mode();
    if (mode != Mode.PAUSED) {
      var stored = appliedSpec.filter(_ -> mode == Mode.REPORT && !request.deleting());
      var edit = request.saved().toNoteSpec(stored);
      all.put(edit.annotation(), edit.text());
    }
    return all;
  }

  /**
   * Whether a change of Nodes, pods or Secrets alone can call for the step. Pods bring their own
   * ports.
   */
  private static boolean followsOthers(Step step, Request request) {
    return switch (step.action()) {
      case OctaviaAction.MemberWrite write -> write.target() instanceof Ref.Existing;
      case SecurityGroupAction.AddToPorts add -> add.target() instanceof Ref.Existing;
      case SecurityGroupAction.RemoveFromPorts _ -> true;
      case SecurityGroupAction.AddRules _, SecurityGroupAction.RemoveRule _ ->
          request.spec().members().arePods();
      case CertificateAction _ -> true;
      case OctaviaAction.Update _ -> step.renewsCertificates() && !request.secrets().isEmpty();
      case OctaviaAction _, SecurityGroupAction _, FloatingIpAction _, DeleteVipPort _ -> false;
    };
  }

  private static String digest(Plan plan, Inputs inputs) {
    return inputs.digest(plan.target().filter(claim -> !claim.isHost()).isPresent());
  }
}
