package occm.octavia.reconcile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.octavia.assess.Assessment;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.Step;

/**
 * Tells drift from an edit, and holds back what the mode forbids. A step is drift if the cloud once
 * matched the very same Service, and for a member the very same Nodes.
 */
final class DriftPolicy {
  private static final String EDITING = "editing";

  /** The steps of one plan, by what becomes of them. */
  record Verdict(List<Step> run, List<Step> held, Predicate<Step> isDrift) {}

  private Optional<String> applied = Optional.empty();
  private Optional<Long> appliedNodes = Optional.empty();

  Verdict judge(Assessment assessment, Inputs inputs) {
    var subject = assessment.subject();
    var digest = digest(assessment, inputs);
    // With no record, report mode gives the brake the benefit of the doubt.
    var recorded =
        applied
            .or(() -> StateAnnotation.APPLIED_SPEC.signedOn(subject.service()))
            .orElse(inputs.mode() == Mode.REPORT ? digest : EDITING);
    boolean unedited =
        subject.service().wantsLoadBalancer() && subject.isPublished() && recorded.equals(digest);
    appliedNodes = appliedNodes.filter(nodes -> nodes == inputs.nodes());
    boolean sameNodes = appliedNodes.isPresent();
    Predicate<Step> isDrift = step -> unedited && (sameNodes || !step.followsNodes());
    var parts =
        assessment.plan().steps().stream()
            .collect(
                Collectors.partitioningBy(
                    step ->
                        inputs.mode() == Mode.PAUSED
                            || (inputs.mode() == Mode.REPORT && isDrift.test(step))));
    var verdict =
        new Verdict(
            parts.getOrDefault(false, List.of()), parts.getOrDefault(true, List.of()), isDrift);
    if (unedited) {
      applied = Optional.of(digest);
    } else if (!verdict.run().isEmpty()) {
      applied = Optional.of(EDITING);
    }
    return verdict;
  }

  void matched(Assessment assessment, Inputs inputs) {
    applied = Optional.of(digest(assessment, inputs));
    appliedNodes = Optional.of(inputs.nodes());
  }

  /** The plan's annotations, and the one that carries this record over a restart. */
  Map<String, String> withRecord(Map<String, String> annotations, Service service, Mode mode) {
    var all = new TreeMap<>(annotations);
    if (mode != Mode.PAUSED) {
      all.put(
          StateAnnotation.APPLIED_SPEC.annotation(),
          applied
              .filter(_ -> mode == Mode.REPORT && service.wantsLoadBalancer())
              .map(digest -> StateAnnotation.signed(service, digest))
              .orElse(""));
    }
    return all;
  }

  private static String digest(Assessment assessment, Inputs inputs) {
    return inputs.digest(assessment.target().filter(claim -> !claim.isOwner()).isPresent());
  }
}
