package occm.octavia.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.OctaviaAction.DeleteLoadBalancer.Use;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.check.PolicyValidator;
import occm.octavia.plan.check.RebuildValidator;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.securitygroup.SecurityGroupPlanner;
import occm.octavia.plan.securitygroup.SecurityGroupRules;

/**
 * Plans {@code recreate} while the floating IP is on the {@code old} load balancer. That one is
 * kept up like any other, except that no listener is replaced, and its successor is planned beside
 * it. Nothing is stored: the two load balancers and the floating IP show how far the rebuild is.
 */
record RebuildPlanner(PlanInput given, Claim old) {
  private static final Duration QUOTA_RECHECK = Duration.ofSeconds(15);

  /** Empty if no rebuild is asked for, or if the old load balancer has to go first. */
  static Optional<Plan> plan(PlanInput given) {
    return given
        .target()
        .filter(
            old ->
                given.spec().target().recreate().equals(old.id())
                    && given.observed().floatingIpOn(old.loadBalancer()).isPresent()
                    && given.ownership().othersAskToRecreate(old))
        .filter(
            old ->
                old.isHost()
                    || (given.group().filter(old::isOf).isPresent()
                        && !old.listeners().isEmpty()
                        && Tags.namesAService(old.tags())))
        .flatMap(old -> new RebuildPlanner(given, old).plan());
  }

  private Optional<Plan> plan() {
    var root = old.loadBalancer();
    var successor = given.spares().successor();
    if (root.isPending()) {
      // The children of a pending load balancer are not read.
      var draft = new Draft();
      draft.pending = Optional.of(root);
      return Optional.of(Plan.of(given, draft));
    }
    if (old.isGuest()) {
      return ofGuest(
          successor.filter(one -> !hasFailed(one) && !one.loadBalancer().isBeingDeleted()));
    }
    var current = Assessment.of(asItServes());
    var next = Assessment.of(successor.map(given::on).orElse(given));
    var unfit =
        given.spares().all().stream()
            .filter(
                spare ->
                    !successor.equals(Optional.of(spare))
                        || hasFailed(spare)
                        || spare.loadBalancer().isBeingDeleted()
                        || !new RebuildValidator(next.input(), next.placement(), spare).isAsAsked())
            .findFirst();
    if (unfit.isPresent() && given.request().errors().isEmpty()) {
      return Optional.of(beside(current, Optional.empty(), draft -> discard(unfit.get(), draft)));
    }
    var errors = errors(current, next, successor.isEmpty());
    if (!errors.isEmpty()) {
      return Optional.of(Planner.refuse(current, errors));
    }
    var order = new RebuildOrder(next.input(), next.placement(), old);
    if (order.whyNoMove().isPresent()) {
      return Optional.empty();
    }
    if (successor.isEmpty() && order.whyBreakFirst().isPresent()) {
      return Optional.of(order)
          .filter(RebuildOrder::isAnotherUnderWay)
          .map(
              _ ->
                  beside(
                      current,
                      Optional.empty(),
                      draft ->
                          draft.await(
                              "Waiting for another rebuild to give back its quota.",
                              QUOTA_RECHECK,
                              List.of())));
    }
    return Optional.of(
        beside(current, Optional.of(next), draft -> build(current, next, successor, draft)));
  }

  /** A guest has no part in the rebuild until the successor exists, but keeps its listeners. */
  private Optional<Plan> ofGuest(Optional<Claim> successor) {
    var serving = asItServes();
    if (successor.isEmpty() && serving.listeners().equals(given.listeners())) {
      return Optional.empty();
    }
    var current = Assessment.of(serving);
    var next = successor.map(one -> Assessment.of(given.on(one)));
    var errors =
        next.map(one -> errors(current, one, false))
            .orElseGet(() -> Assessment.of(given).findings().errors);
    if (!errors.isEmpty()) {
      return Optional.of(Planner.refuse(current, errors));
    }
    return Optional.of(
        beside(
            current,
            next,
            draft ->
                next.ifPresentOrElse(
                    one -> build(current, one, successor, draft), () -> awaitSuccessor(draft))));
  }

  private void awaitSuccessor(Draft draft) {
    given
        .peers()
        .filter(peer -> old.tags().contains(Tags.of(peer.owner())))
        .flatMap(host -> SuccessorPlanner.heldUpBy(given, host).stream())
        .forEach(draft.errors::add);
    SuccessorPlanner.awaitHost(given, draft, old, false);
  }

  /**
   * Joins the upkeep of the old load balancer with the steps for another. An error in the one stops
   * nothing of the other.
   */
  private Plan beside(Assessment current, Optional<Assessment> next, Consumer<Draft> other) {
    var input = current.input();
    var upkeep = new Draft();
    upkeep.errors.addAll(current.findings().errors);
    current.validate(upkeep);
    var both =
        Stream.concat(Stream.of(current), next.stream())
            .filter(
                one ->
                    one.placement().isMemberSubnetKnown()
                        && !one.placement().ranges().blocks()
                        && (next.isPresent() || upkeep.errors.isEmpty()))
            .map(one -> new SecurityGroupRules(one.input(), one.placement()))
            .toList();
    if (!both.isEmpty()) {
      new SecurityGroupPlanner(input, current.placement(), upkeep).open(both);
    }
    var draft = upkeep.fork();
    draft.warnings.addAll(given.request().warnings());
    draft.unapplied.addAll(current.findings().unapplied);
    new UpdatePlanner(input, current.placement(), upkeep, old).planUpkeep();
    Planner.guard(input, upkeep);
    new TagEditor(input).saveAppliedTags(draft);
    new AbandonedPortPlanner(given, draft).plan();
    if (draft.errors.isEmpty() && !Step.any(draft.steps, DeleteVipPort.class)) {
      other.accept(draft);
    }
    if (next.isEmpty()) {
      Planner.guard(given, draft);
    }
    draft.join(upkeep);
    return Plan.of(input, draft);
  }

  private void build(Assessment current, Assessment next, Optional<Claim> successor, Draft draft) {
    next.validate(draft);
    var planner = new SuccessorPlanner(next, new SuccessorCheck(current, next), old, draft);
    successor.ifPresentOrElse(planner::update, planner::create);
    Planner.guard(next.input(), draft);
    planner.foretell();
  }

  /** Why the rebuild cannot succeed, as far as that shows without a write. */
  private List<Problem> errors(Assessment current, Assessment next, boolean creates) {
    var draft = new Draft();
    draft.errors.addAll(next.findings().errors);
    next.validate(draft);
    new UpdatePlanner(current.input(), current.placement(), draft, old).checkSharing();
    if (creates) {
      new CreationPlanner(next.input(), next.placement(), draft).isPossible();
    }
    if (draft.errors.isEmpty()) {
      draft.errors.addAll(new SuccessorCheck(current, next).beforehand());
    }
    if (new RebuildOrder(next.input(), next.placement(), old).whyNoMove().isEmpty()) {
      draft.errors.addAll(
          new PolicyValidator(current.input(), current.placement()).errors(List.of()));
    }
    return draft.errors;
  }

  private void discard(Claim spare, Draft draft) {
    new DeletionPlanner(given, draft).deleteSpare(spare, hasFailed(spare) ? Use.FAILED : Use.SPARE);
    if (hasFailed(spare)) {
      draft.errors.add(
          new Problem(
              Reason.LOAD_BALANCER_IN_ERROR,
              "The new load balancer %s went into ERROR, so another is tried. The old one serves on."
                  .formatted(spare.id()),
              "If this repeats, ask the cloud's operator to look at Octavia's logs, or remove recreate."));
    }
  }

  /** The request as the old load balancer can meet it without a gap. */
  private PlanInput asItServes() {
    var listeners =
        given.listeners().stream()
            .map(
                spec ->
                    old.listenerOn(spec.key())
                        .filter(found -> !found.protocol().equals(spec.protocol()))
                        .map(found -> spec.handledAs(old.observed().handlingOf(found)))
                        .orElse(spec));
    return given.with(given.spec().withoutRecreate().withListeners(listeners.toList()));
  }

  private static boolean hasFailed(Claim claim) {
    return claim.loadBalancer().isInError();
  }
}
