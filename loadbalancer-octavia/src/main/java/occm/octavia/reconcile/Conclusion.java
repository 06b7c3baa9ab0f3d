package occm.octavia.reconcile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.problem.Problem;
import occm.core.safety.Mode;
import occm.core.service.Progress;
import occm.octavia.assess.Assessment;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.Step;

/** What a reconcile with no step left to run comes to, and what is remembered of it. */
final class Conclusion {
  private final Reconcile turn;
  private final ReconcileCache memory;
  private final Inputs inputs;

  Conclusion(Reconcile turn) {
    this.turn = turn;
    this.memory = turn.memory();
    this.inputs = turn.inputs();
  }

  Progress of(Assessment assessment, List<Step> held) {
    var plan = assessment.plan();
    if (!held.isEmpty()) {
      return hold(assessment, Reporter.held(held, inputs.mode()));
    }
    if (plan.ingress().isPresent()) {
      return ready(assessment);
    }
    if (turn.removing() && plan.isFinished() && memory.pacing.isInDoubt()) {
      return Waits.inDoubt();
    }
    turn.annotate(plan);
    return plan.pending()
        .map(root -> turn.waits().await(root.id(), root.provisioningStatus(), plan.errors()))
        .orElseGet(
            () ->
                plan.errors().isEmpty()
                    ? new Progress.Removed(memory.changedCloud)
                    : new Progress.Failed(plan.errors()));
  }

  Progress ready(Assessment assessment) {
    var plan = assessment.plan();
    var claim = assessment.target().orElseThrow();
    boolean finished = !plan.awaitsPublication() && !memory.pacing.isInDoubt();
    if (finished) {
      memory.brake.matched(assessment, inputs.withLoadBalancerId(claim.id()));
    }
    memory.pacing.succeeded();
    turn.shared()
        .reporter()
        .operatingStatus(turn.name(), Optional.of(claim.loadBalancer().operatingStatus()));
    var spellings =
        claim.isOwner() ? List.of(claim.id(), inputs.loadBalancerId(), "") : List.of(claim.id());
    var health =
        Reporter.health(
            claim,
            turn.access().service(),
            plan.annotations().getOrDefault(StateAnnotation.ADDRESS.annotation(), ""));
    return settle(
        spellings.stream().map(inputs::withLoadBalancerId).toList(),
        plan.ingress().orElseThrow(),
        health,
        plan.annotations(),
        finished);
  }

  private Progress hold(Assessment assessment, Problem why) {
    var service = turn.access().service();
    if (turn.removing() || service.ingress().isEmpty() || !assessment.plan().errors().isEmpty()) {
      return new Progress.Failed(
          Stream.concat(assessment.plan().errors().stream(), Stream.of(why)).toList());
    }
    if (inputs.mode() == Mode.REPORT) {
      memory.brake.matched(assessment, inputs);
    }
    return settle(
        List.of(inputs),
        service.ingress().getFirst(),
        new Condition("False", why.reason(), why.message()),
        Map.of(),
        true);
  }

  private Progress settle(
      List<Inputs> covered,
      Ingress ingress,
      Condition health,
      Map<String, String> planned,
      boolean finished) {
    var annotations = memory.brake.withRecord(planned, turn.access().service(), inputs.mode());
    var ready = new Progress.Ready(ingress, health, memory.changedCloud);
    memory.settled =
        Optional.of(
                new ReconcileCache.Settled(
                    covered, turn.round(), new Progress.Ready(ingress, health, false), annotations))
            .filter(_ -> finished);
    memory.changedCloud = false;
    memory.noted(planned);
    turn.access().annotate(annotations);
    return ready;
  }
}
