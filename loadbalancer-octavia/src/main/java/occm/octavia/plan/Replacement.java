package occm.octavia.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.ColonSeparated;
import occm.core.text.Printable;
import occm.octavia.model.Action;
import occm.octavia.model.Addresses;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.Lookup;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Puts back a load balancer or a listener whose replacement the cloud refuses.
 *
 * <p>Before one is deleted, {@code replaced} records what it was. A refusal is recorded in {@code
 * refused}, with a digest of the settings. While that digest holds, the spec is read as asking for
 * what served.
 */
record Replacement(PlanInput input) {
  private static final String LOAD_BALANCER = "load-balancer";
  private static final String DUAL_STACK = "dual-stack";
  private static final int LONGEST_CAUSE = 500;

  /** Whether these steps delete something that serves, and create something in its place. */
  static boolean isAmong(List<Step> steps) {
    return steps.stream()
            .anyMatch(
                step ->
                    step.action() instanceof OctaviaAction.DeleteLoadBalancer
                        || (step.action() instanceof OctaviaAction.Delete delete
                            && delete.kind() == Kind.LISTENER))
        && steps.stream().anyMatch(step -> isCreation(step.action()));
  }

  static void forget(Draft draft) {
    draft.annotations.put(StateAnnotation.REPLACED, "");
    draft.annotations.put(StateAnnotation.REFUSED, "");
  }

  /** Saves these listeners of the claim, and its load balancer if that goes too. */
  void save(Draft draft, Claim claim, List<Listener> listeners, boolean withLoadBalancer) {
    var entries = entries();
    var root = claim.loadBalancer();
    if (withLoadBalancer) {
      var memberSubnet = claim.members().stream().map(Member::subnetId).findFirst().orElse("");
      var fields =
          new ArrayList<>(
              List.of(
                  root.provider(),
                  root.vipSubnetId(),
                  root.vipPortId(),
                  root.flavorId(),
                  root.availabilityZone(),
                  memberSubnet));
      if (Addresses.isDualStack(root)) {
        fields.add(DUAL_STACK);
      }
      entries.put(LOAD_BALANCER, fields);
    }
    listeners.forEach(
        listener ->
            entries.put(
                nameOf(ListenerKey.of(listener)),
                SavedHandling.format(SavedHandling.of(claim, listener))));
    var items = new ArrayList<String>();
    entries.forEach((name, fields) -> items.add(name + ":" + ColonSeparated.join(fields)));
    draft.annotations.put(StateAnnotation.REPLACED, input.saved().sign(items));
  }

  /** Whether a listener on this port was deleted, so that its old pool may be needed again. */
  boolean isUnderWayOn(ListenerKey key) {
    return entries().containsKey(nameOf(key));
  }

  /**
   * The value of {@code refused} after this action has failed; empty if it replaced nothing, or was
   * itself putting something back.
   */
  Optional<String> refused(Action action, Problem problem) {
    var name =
        action instanceof OctaviaAction.Create create
            ? nameOf(
                ListenerKey.of(
                    String.valueOf(create.fields().get("protocol")),
                    (Integer) requireNonNullElse(create.fields().get("protocol_port"), 0)))
            : LOAD_BALANCER;
    return isCreation(action) && entries().containsKey(name)
        ? refusedWith(problem)
        : Optional.empty();
  }

  /** The same for a rebuilt load balancer that went into ERROR as it booted. */
  Optional<String> failedToBoot(Problem problem) {
    return entries().containsKey(LOAD_BALANCER) ? refusedWith(problem) : Optional.empty();
  }

  /**
   * The input with what served in place of what was refused; empty if nothing was, or if the two
   * are the same.
   */
  Optional<PlanInput> putBack(Answers answers) {
    if (cause().isEmpty()) {
      return Optional.empty();
    }
    var spec = input.spec();
    var former =
        formerLoadBalancer(answers)
            .orElse(spec)
            .withListeners(spec.listeners().stream().map(this::formerListener).toList());
    return former.equals(spec) ? Optional.empty() : Optional.of(input.with(former));
  }

  Problem refusal() {
    return new Problem(
        Reason.REPLACEMENT_REFUSED,
        "The cloud refused a change, so what served before was put back: " + cause().orElse(""),
        "Correct the setting, or undo the change. It is tried again after any change to the Service's ports or load-balancer annotations.");
  }

  private Optional<String> refusedWith(Problem problem) {
    var text =
        input.request().inputs().settingsDigest()
            + " "
            + Printable.line(problem.cause(), LONGEST_CAUSE);
    return cause().isPresent() ? Optional.empty() : Optional.of(input.saved().sign(text));
  }

  /** Present while the settings are those that were refused. */
  private Optional<String> cause() {
    return input
        .saved()
        .signed(StateAnnotation.REFUSED)
        .map(text -> text.split(" ", 2))
        .filter(
            parts ->
                parts.length == 2 && parts[0].equals(input.request().inputs().settingsDigest()))
        .map(parts -> parts[1]);
  }

  private Optional<LoadBalancerSpec> formerLoadBalancer(Answers answers) {
    var saved = entries().getOrDefault(LOAD_BALANCER, List.of());
    if (saved.size() < 6) {
      return Optional.empty();
    }
    var former =
        new LoadBalancerSpec.Location(
            saved.get(0),
            saved.get(1),
            saved.get(2),
            saved.get(3),
            saved.get(4),
            saved.get(5),
            saved.contains(DUAL_STACK));
    var existing =
        input
            .claims()
            .target()
            .map(Claim::loadBalancer)
            .filter(root -> !root.isInError() && !root.isBeingDeleted());
    // If the new load balancer was accepted, the refusal was of a listener.
    if (existing.filter(root -> !former.isOf(root)).isPresent() || input.spec().mayBeAt(former)) {
      return Optional.empty();
    }
    // A VIP port outlives its load balancer only if it is the user's.
    return Optional.of(
        input.spec().at(former, answers.get(new Lookup.PortById(former.portId())).isPresent()));
  }

  /**
   * A port that has its new listener keeps it, and one that still has its old listener keeps that.
   */
  private ListenerSpec formerListener(ListenerSpec spec) {
    var target = input.claims().target();
    var existing =
        target.map(Claim::listeners).orElse(List.of()).stream()
            .filter(listener -> ListenerKey.of(listener).equals(spec.key()))
            .findFirst();
    return existing
        .map(listener -> SavedHandling.of(target.orElseThrow(), listener))
        .or(() -> SavedHandling.parse(entries().getOrDefault(nameOf(spec.key()), List.of())))
        .filter(
            former ->
                !former.listenerProtocol().equals(spec.protocol())
                    || (existing.isEmpty() && !former.tls().equals(spec.handling().tls())))
        .map(spec::handledAs)
        .orElse(spec);
  }

  private Map<String, List<String>> entries() {
    var entries = new TreeMap<String, List<String>>();
    for (var item : input.saved().list(StateAnnotation.REPLACED)) {
      ColonSeparated.split(item)
          .ifPresent(fields -> entries.put(fields.getFirst(), fields.subList(1, fields.size())));
    }
    return entries;
  }

  private static String nameOf(ListenerKey key) {
    return key.protocol() + "-" + key.port();
  }

  private static boolean isCreation(Action action) {
    return action instanceof OctaviaAction.CreateLoadBalancer
        || (action instanceof OctaviaAction.Create create && create.kind() == Kind.LISTENER);
  }
}
