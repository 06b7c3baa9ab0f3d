package occm.app.command.rollback;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.problem.Reason;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.Member;

/** What upstream would make of a Service's load balancers as they are now. */
public record CloudEffects(Service service, Plan plan) {
  private static final int NAMES_SHOWN = 5;

  public List<Effect> all() {
    return Stream.of(refusals(), rebuild().stream(), drained().stream(), monitors().stream())
        .flatMap(effects -> effects)
        .map(effect -> effect.of(service))
        .toList();
  }

  /** What only a policy or isolation holds back. */
  private Stream<Effect> refusals() {
    return plan.errors().stream()
        .filter(
            error ->
                error.reason() == Reason.POLICY_VIOLATION
                    || error.reason() == Reason.LOAD_BALANCER_NOT_INVITED)
        .map(
            error ->
                new Effect(
                    "upstream would do what is refused now%s. %s"
                        .formatted(opened(), error.cause()),
                    error.fix()));
  }

  private String opened() {
    var spec = plan.input().spec();
    var ports =
        spec.listeners().stream()
            .filter(
                one ->
                    !spec.vip().internal() && one.sourceRanges().admitsEveryone(spec.vipFamilies()))
            .map(one -> Integer.toString(one.port()))
            .distinct()
            .toList();
    return ports.isEmpty()
        ? ""
        : (ports.size() == 1 ? ", so port %s opens to everyone" : ", so ports %s open to everyone")
            .formatted(Phrases.atMost(NAMES_SHOWN, ports));
  }

  private Optional<Effect> rebuild() {
    var input = plan.input();
    var target = input.spec().target();
    var ids =
        input.claims().all().stream()
            .filter(
                claim ->
                    claim.isHost()
                        || input.spares().all().contains(claim)
                        || input.target().equals(Optional.of(claim)))
            .map(Claim::id)
            .sorted()
            .toList();
    var wait = "Wait until the Service is Ready on the new load balancer.";
    if (ids.contains(target.recreate()) && ids.size() > 1) {
      return Optional.of(
          new Effect(
              "its rebuild is halfway, with the load balancers %s. Upstream would use only the one in load-balancer-id, give that a new address if the floating IP has left it, and never delete the other."
                  .formatted(String.join(" and ", ids)),
              wait));
    }
    return Optional.of(
            new Effect(
                "its rebuild is halfway, and load-balancer-id still names the deleted %s. Upstream would fail the Service, and leave it without a working address."
                    .formatted(target.recreate()),
                wait))
        .filter(
            _ ->
                !target.recreate().isEmpty()
                    && target.recreate().equals(target.loadBalancerId())
                    && !ids.contains(target.recreate()));
  }

  private Optional<Effect> drained() {
    var names =
        plan.target().stream()
            .flatMap(claim -> claim.members().stream())
            .filter(this::isDrained)
            .map(Member::name)
            .distinct()
            .sorted()
            .toList();
    return Optional.of(
            new Effect(
                "members are drained to the weight 0: %s. Upstream leaves them without traffic even after an uncordon, until the members change, and then sends traffic to those that are still cordoned."
                    .formatted(Phrases.atMost(NAMES_SHOWN, names)),
                "Finish the maintenance, or set drain-members = false and wait for the weights to come back."))
        .filter(_ -> !names.isEmpty());
  }

  /** A weight of 0 that was set by hand has no tag. */
  private boolean isDrained(Member member) {
    return member.weight() == 0
        && (member.tags().stream().anyMatch(tag -> tag.startsWith("occm_weight_"))
            || plan.input().members().unfit().containsKey(member.name()));
  }

  private Optional<Effect> monitors() {
    boolean forLocal =
        plan.input().listeners().stream()
            .anyMatch(
                listener ->
                    listener
                            .pool()
                            .monitor()
                            .filter(monitor -> monitor.origin() == MonitorSpec.Origin.LOCAL)
                            .isPresent()
                        && plan.target()
                            .flatMap(claim -> claim.poolOn(listener.key()))
                            .flatMap(ObservedPool::monitor)
                            .isPresent());
    return Optional.of(
            new Effect(
                "upstream has no create-monitor-for-local, so it deletes the monitors, and connections that go to a Node without a pod are lost.",
                "Annotate the Service with loadbalancer.openstack.org/enable-health-monitor: \"true\"."))
        .filter(_ -> forLocal);
  }
}
