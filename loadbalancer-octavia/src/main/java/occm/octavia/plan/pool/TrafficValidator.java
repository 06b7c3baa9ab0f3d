package occm.octavia.plan.pool;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Member;

/** Finds why a load balancer that matches its spec would still pass no traffic. */
public record TrafficValidator(PlanInput input, Claim claim) {
  /** Present if the spec would take the last members from a pool that serves. */
  public Optional<Problem> wouldEmpty(Placement placement) {
    for (var spec : input.listeners()) {
      var key = spec.key();
      if (!new MemberChooser(input, placement, spec).lastServing(claim.membersOn(key)).isEmpty()) {
        var lack = whyEmpty(key);
        var cause =
            "The pool of "
                + key
                + " keeps its members, since it would have none: "
                + lack.cause()
                + ".";
        return Optional.of(new Problem(Reason.LOAD_BALANCER_WOULD_EMPTY_POOL, cause, lack.fix()));
      }
    }
    return Optional.empty();
  }

  public List<Problem> problems() {
    return problemsOf(claim.listeners());
  }

  /** Empty also if the port has no listener. */
  public List<Problem> problemsOn(ListenerKey key) {
    return problemsOf(claim.listenerOn(key).stream().toList());
  }

  private List<Problem> problemsOf(List<Listener> listeners) {
    var problems = new ArrayList<Problem>();
    if (!claim.loadBalancer().adminStateUp()) {
      problems.add(disabled("Load balancer " + claim.id()));
    }
    for (var listener : listeners) {
      var key = ListenerKey.of(listener);
      var pool = claim.poolOf(listener);
      var members = claim.membersOn(key);
      if (!listener.adminStateUp()) {
        problems.add(disabled("Listener %s (%s)".formatted(key, listener.id())));
      } else if (pool.filter(found -> !found.pool().adminStateUp()).isPresent()) {
        problems.add(disabled("The pool of %s (%s)".formatted(key, listener.defaultPoolId())));
      } else if (members.stream().noneMatch(Member::takesTraffic)) {
        problems.add(noMembers(key, members.isEmpty()));
      } else if (input.memberFamilies(key).size() > 1) {
        var served =
            members.stream()
                .filter(Member::takesTraffic)
                .map(member -> Addresses.familyOf(member.address()))
                .collect(toSet());
        input.memberFamilies(key).stream()
            .filter(family -> !served.contains(family))
            .forEach(family -> problems.add(noMembers(key, family)));
      }
    }
    return problems;
  }

  private Problem noMembers(ListenerKey key, boolean empty) {
    var subject = "The pool of " + key;
    if (!empty) {
      return new Problem(
          Reason.NO_MEMBERS,
          subject + " has only members that are disabled or have the weight 0.",
          "Enable one in Octavia, with a weight above 0.");
    }
    return new Problem(
        Reason.NO_MEMBERS,
        "%s is empty, since %s.".formatted(subject, whyEmpty(key).cause()),
        whyEmpty(key).fix());
  }

  private record Lack(String cause, String fix) {}

  private Lack whyEmpty(ListenerKey key) {
    if (input.members().arePods()) {
      return new Lack(
          "no ready pod has that port, on a Node that is selected",
          "Check the Service's selector and targetPort, and that its pods are ready.");
    }
    if (input.listeners().stream()
        .anyMatch(spec -> spec.key().equals(key) && spec.pool().memberPort() == 0)) {
      return new Lack(
          "the port has no node port",
          "Set spec.allocateLoadBalancerNodePorts to true, or give the port a nodePort.");
    }
    return new Lack(
        "no Node is both eligible and selected, with an %s address"
            .formatted(input.members().family()),
        "Add such a Node, or correct node-selector.");
  }

  private static Problem noMembers(ListenerKey key, IpFamily family) {
    return new Problem(
        Reason.NO_MEMBERS,
        "The pool of %s has no %s member that takes traffic, and those of the other family cannot serve its %s address."
            .formatted(key, family, family),
        "Give the Nodes addresses of both families, or remove dual-stack.");
  }

  private static Problem disabled(String subject) {
    return new Problem(
        Reason.DISABLED,
        subject + " was disabled in Octavia, and was left so.",
        "Set its admin_state_up to true.");
  }
}
