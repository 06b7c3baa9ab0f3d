package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import occm.core.problem.Problem;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ObservedPool;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Member;

/** Finds why a load balancer that matches its spec would still pass no traffic. */
record TrafficValidator(PlanInput input, Claim claim) {
  List<Problem> problems() {
    var problems = new ArrayList<Problem>();
    if (!claim.loadBalancer().adminStateUp()) {
      problems.add(disabled("Load balancer " + claim.id()));
    }
    for (var listener : claim.listeners()) {
      var key = ListenerKey.of(listener);
      var pool = claim.observed().poolOf(listener);
      var members = pool.map(ObservedPool::members).orElse(List.of());
      if (!listener.adminStateUp()) {
        problems.add(disabled("Listener %s (%s)".formatted(key, listener.id())));
      } else if (pool.filter(found -> !found.pool().adminStateUp()).isPresent()) {
        problems.add(disabled("The pool of %s (%s)".formatted(key, listener.defaultPoolId())));
      } else if (members.stream().noneMatch(Member::takesTraffic)) {
        problems.add(noMembers(key, members.isEmpty()));
      }
    }
    return problems;
  }

  private Problem noMembers(ListenerKey key, boolean empty) {
    var subject = "The pool of " + key;
    if (!empty) {
      return new Problem(
          "NoMembers",
          subject + " has only members that are disabled or have the weight 0.",
          "Enable one in Octavia, with a weight above 0.");
    }
    if (input.spec().listeners().stream()
        .anyMatch(spec -> spec.key().equals(key) && spec.pool().memberPort() == 0)) {
      return new Problem(
          "NoMembers",
          subject + " is empty, since the port has no node port.",
          "Set spec.allocateLoadBalancerNodePorts to true, or give the port a nodePort.");
    }
    return new Problem(
        "NoMembers",
        subject
            + " is empty, since no Node is both eligible and selected, with an %s address."
                .formatted(input.spec().members().family()),
        "Add such a Node, or correct node-selector.");
  }

  private static Problem disabled(String subject) {
    return new Problem(
        "Disabled",
        subject + " was disabled in Octavia, and was left so.",
        "Set its admin_state_up to true.");
  }
}
