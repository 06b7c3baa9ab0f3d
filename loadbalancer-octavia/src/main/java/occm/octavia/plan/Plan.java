package occm.octavia.plan;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.octavia.model.Addresses;
import occm.octavia.model.Owner;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.octavia.plan.certificate.Copies;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.Waits;
import occm.octavia.plan.path.PathModel;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/**
 * What to do for one owner.
 *
 * @param errors why the steps will not be enough
 * @param unapplied the warnings that name a part of the spec which the load balancer will lack
 * @param annotations to save before the steps; an empty value removes one
 * @param pending a load balancer that must settle first
 * @param notes by the ID of a step that interrupts traffic: why, or how to avoid that
 * @param addresses what to publish; empty while a step is left that the status must wait for
 * @param certificates the copies of Secrets that the load balancer has
 * @param awaitsPublication whether more will follow once the addresses are published
 * @param sharesNodePorts whether the steps depend on which other Services' groups the Nodes have
 */
public record Plan(
    PlanInput input,
    List<Step> steps,
    List<Problem> errors,
    List<Problem> warnings,
    List<Problem> unapplied,
    Map<StateAnnotation, String> annotations,
    Optional<LoadBalancer> pending,
    Waits waits,
    Map<Integer, String> notes,
    List<PublishedAddress> addresses,
    List<StoredCertificate> certificates,
    boolean awaitsPublication,
    boolean sharesNodePorts) {

  static Plan of(PlanInput input, Draft draft) {
    return new Plan(
        input,
        WriteOrder.of(draft.steps, draft::isRoutine, input.history().turns()),
        draft.errors.stream().distinct().toList(),
        draft.warnings.stream().distinct().toList(),
        draft.unapplied.stream().distinct().toList(),
        Collections.unmodifiableMap(draft.annotations),
        draft.pending,
        draft.waits(),
        Map.copyOf(draft.notes),
        draft.errors.isEmpty() ? List.copyOf(draft.addresses) : List.of(),
        input.request().secrets().isEmpty() ? List.of() : new Copies(input).serving(),
        draft.awaitsPublication,
        draft.sharesNodePorts);
  }

  public Request request() {
    return input.request();
  }

  /** The load balancer that the owner should be served from, if it exists. */
  public Optional<Claim> target() {
    return input.target();
  }

  /** If the owner has dropped an IP family, the first step counts as changing the address. */
  public Action.Impact impactOf(Step step) {
    boolean closes =
        !request().deleting()
            && step.equals(steps.getFirst())
            && input.status().addresses().stream().map(Addresses::familyOf).distinct().count()
                > input.spec().vips().size();
    return closes ? Action.Impact.CHANGES_ADDRESS : step.action().summary().impact();
  }

  /** Whether both the cloud and the owner's status are as they should be. */
  public boolean isPublished() {
    return steps.isEmpty()
        && !addresses.isEmpty()
        && addresses.stream().allMatch(input.status()::publishes);
  }

  /** Whether the members can change only once this load balancer is no longer pending. */
  public boolean holdsUpMembers(String loadBalancerId) {
    return target().map(claim -> claim.id().equals(loadBalancerId)).orElse(true);
  }

  /** Records a create beforehand, since the process may die before it records a leftover port. */
  public Map<StateAnnotation, String> annotationsBefore(List<Step> due, Instant now) {
    var all = new HashMap<>(annotations);
    if (Step.any(due, OctaviaAction.CreateLoadBalancer.class)) {
      all.put(StateAnnotation.ABANDONED_PORTS, input.saved().toNoteCreate(now).text());
    }
    return all;
  }

  /** What must be saved once the steps have run, since no later read would show it. */
  public Map<StateAnnotation, String> annotationsAfter(StepResults results) {
    var saved = input.saved();
    var more = new Draft();
    // Without tags, only the saved ID identifies a new load balancer with no members.
    if (!input.hasTags() && Step.any(results.done(), OctaviaAction.CreateLoadBalancer.class)) {
      more.save(saved.toBind(results.pendingId().stream().toList()));
    }
    for (var failure : results.failures()) {
      failure.abandonedPortIds().map(saved::toNoteAbandoned).ifPresent(more::save);
      if (failure.effect() == StepResults.Effect.OBJECTED) {
        new Replacement(input)
            .refused(failure.step().action(), failure.problem())
            .ifPresent(more::save);
      }
    }
    return more.annotations;
  }

  /** The ID of the load balancer that these steps adopted, or whose listener they adopted. */
  public Optional<String> adoptedBy(StepResults results) {
    boolean tagged =
        results.done().stream()
            .flatMap(step -> step.changes().stream())
            .anyMatch(
                one ->
                    one.to() instanceof List<?> tags && tags.contains(input.names().serviceTag()));
    return target().filter(claim -> tagged && claim.isProvedBy(Evidence.ADOPTED)).map(Claim::id);
  }

  /** The other Services whose monitors these steps may have deleted. */
  public List<Owner> disturbedBy(StepResults results) {
    boolean tried =
        Stream.concat(
                results.done().stream(), results.failures().stream().map(StepResults.Failure::step))
            .anyMatch(step -> step.deletes(Kind.MONITOR));
    return input.claims().all().stream()
        .filter(_ -> tried)
        .flatMap(claim -> claim.otherUsers().stream())
        .flatMap(user -> request().peerWith(List.of(user)).stream())
        .map(Cluster.Peer::owner)
        .toList();
  }

  public List<Problem> closedPaths() {
    return unapplied.stream().filter(one -> PathModel.REASONS.contains(one.reason())).toList();
  }
}
