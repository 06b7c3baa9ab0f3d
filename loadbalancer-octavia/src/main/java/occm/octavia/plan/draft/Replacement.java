package occm.octavia.plan.draft;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Replaced;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Puts back a load balancer or a listener whose replacement the cloud refuses.
 *
 * <p>Before the deletion, {@code replaced} records the old settings. A refusal is recorded in
 * {@code refused}, with a digest of the settings. While the digest matches, the old settings
 * override the spec.
 */
public record Replacement(PlanInput input) {

  private static final int LONGEST_CAUSE = 500;

  /** Whether these steps delete something that serves, and create something in its place. */
  public static boolean isAmong(List<Step> steps) {
    return (Step.any(steps, OctaviaAction.DeleteLoadBalancer.class)
            || steps.stream().anyMatch(step -> step.deletes(Kind.LISTENER)))
        && steps.stream().anyMatch(step -> isCreation(step.action()));
  }

  public static void forget(Draft draft) {
    draft.save(SavedState.Edit.removing(StateAnnotation.REPLACED));
    draft.save(SavedState.Edit.removing(StateAnnotation.REFUSED));
  }

  /** Records these listeners, and the load balancer if it is replaced too. */
  public void save(Draft draft, Claim claim, List<Listener> listeners, boolean withLoadBalancer) {
    var root = claim.loadBalancer();
    var handlings = new HashMap<>(replaced().listeners());
    var disabled = new HashSet<>(replaced().disabled());
    BiConsumer<String, Boolean> note =
        (part, isOff) -> {
          if (isOff) {
            disabled.add(part);
          } else {
            disabled.remove(part);
          }
        };
    for (var listener : listeners) {
      var key = ListenerKey.of(listener);
      handlings.put(key, claim.observed().handlingOf(listener));
      for (var kind : List.of(Kind.LISTENER, Kind.POOL)) {
        note.accept(Replaced.part(kind, key), wasDisabled(kind, key));
      }
    }
    note.accept(Replaced.LOAD_BALANCER, withLoadBalancer && wasDisabled());
    var place =
        new LoadBalancerSpec.Location(
            root.provider(),
            root.vipSubnetId(),
            root.vipPortId(),
            root.flavorId(),
            root.availabilityZone(),
            claim.members().stream().map(Member::subnetId).findFirst().orElse(""),
            Addresses.isDualStack(root));
    var loadBalancer = withLoadBalancer ? Optional.of(place) : replaced().loadBalancer();
    draft.save(input.saved().toNote(new Replaced(loadBalancer, handlings, disabled)));
  }

  /** Whether someone had disabled the load balancer that a new one replaces. */
  public boolean wasDisabled() {
    return input
        .target()
        .map(claim -> !claim.loadBalancer().adminStateUp())
        .orElse(replaced().disabled().contains(Replaced.LOAD_BALANCER));
  }

  /** Whether someone had disabled this port's listener or pool, on any claimed load balancer. */
  public boolean wasDisabled(Kind kind, ListenerKey key) {
    return input.claims().all().stream()
        .flatMap(
            claim ->
                kind == Kind.LISTENER
                    ? claim.listenerOn(key).map(Listener::adminStateUp).stream()
                    : claim.poolOn(key).map(found -> found.pool().adminStateUp()).stream())
        .reduce(Boolean::logicalAnd)
        .map(enabled -> !enabled)
        .orElse(replaced().disabled().contains(Replaced.part(kind, key)));
  }

  /** Whether a listener on this port was deleted, so that its old pool may be needed again. */
  public boolean isUnderWayOn(ListenerKey key) {
    return replaced().listeners().containsKey(key);
  }

  /** The new {@code refused}; empty if the failed action replaced nothing or was a rollback. */
  public Optional<SavedState.Edit> refused(Action action, Problem problem) {
    boolean replaces =
        action instanceof OctaviaAction.Create create
            ? isUnderWayOn(
                ListenerKey.of(
                    String.valueOf(create.fields().get("protocol")),
                    (Integer) requireNonNullElse(create.fields().get("protocol_port"), 0)))
            : replaced().loadBalancer().isPresent();
    return isCreation(action) && replaces ? refusedWith(problem) : Optional.empty();
  }

  /** The new {@code refused} after a rebuilt load balancer went into ERROR while booting. */
  public Optional<SavedState.Edit> failedToBoot(Problem problem) {
    return replaced().loadBalancer().isPresent() ? refusedWith(problem) : Optional.empty();
  }

  /** The input with refused settings rolled back; empty if that would change nothing. */
  public Optional<PlanInput> putBack() {
    if (cause().isEmpty()) {
      return Optional.empty();
    }
    var spec = input.spec();
    var former =
        formerLoadBalancer()
            .orElse(spec)
            .withListeners(spec.listeners().stream().map(this::formerListener).toList());
    return former.equals(spec) ? Optional.empty() : Optional.of(input.with(former));
  }

  public Problem refusal() {
    return new Problem(
        Reason.REPLACEMENT_REFUSED,
        "The cloud refused a change, so what served before was put back: " + cause().orElse(""),
        "Correct the setting, or undo the change. It is tried again after any change to the Service's ports or load-balancer annotations.");
  }

  private Optional<SavedState.Edit> refusedWith(Problem problem) {
    var refusal =
        new SavedState.Refusal(
            input.request().inputs().settingsDigest(),
            Printable.line(problem.cause(), LONGEST_CAUSE));
    return cause().isPresent() ? Optional.empty() : Optional.of(input.saved().toNote(refusal));
  }

  /** The cause of the refusal, while the settings are still the refused ones. */
  private Optional<String> cause() {
    var digest = input.request().inputs().settingsDigest();
    var refusal = input.saved().refused().filter(one -> one.settingsDigest().equals(digest));
    return refusal.map(SavedState.Refusal::cause);
  }

  private Optional<LoadBalancerSpec> formerLoadBalancer() {
    if (replaced().loadBalancer().isEmpty()) {
      return Optional.empty();
    }
    var former = replaced().loadBalancer().get();
    var existing =
        input
            .target()
            .map(Claim::loadBalancer)
            .filter(root -> !root.isInError() && !root.isBeingDeleted());
    // If the new load balancer was accepted, the refusal was of a listener.
    if (existing.filter(root -> !former.isOf(root)).isPresent() || input.spec().mayBeAt(former)) {
      return Optional.empty();
    }
    // A VIP port outlives its load balancer only if the user made the port.
    return Optional.of(
        input.spec().at(former, input.ask(new Lookup.PortById(former.portId())).isPresent()));
  }

  /** A port that has a listener, new or old, keeps that listener. */
  private ListenerSpec formerListener(ListenerSpec spec) {
    var target = input.target();
    var existing = target.flatMap(claim -> claim.listenerOn(spec.key()));
    return existing
        .map(listener -> target.orElseThrow().observed().handlingOf(listener))
        .or(() -> Optional.ofNullable(replaced().listeners().get(spec.key())))
        .filter(
            former ->
                !former.listenerProtocol().equals(spec.protocol())
                    || (existing.isEmpty() && !former.tls().equals(spec.handling().tls())))
        .map(spec::handledAs)
        .orElse(spec);
  }

  private Replaced replaced() {
    return input.saved().replaced();
  }

  private static boolean isCreation(Action action) {
    return action instanceof OctaviaAction.CreateLoadBalancer
        || (action instanceof OctaviaAction.Create create && create.kind() == Kind.LISTENER);
  }
}
