package occm.octavia.plan;

import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;

/**
 * Removes the VIP port that Octavia leaves behind when it refuses a new load balancer. Until the
 * port has gone, no other create is tried and the finalizer stays, so an owner never has two such
 * ports.
 */
record AbandonedPortPlanner(PlanInput input, Draft draft) {
  void plan() {
    var noted = input.saved().abandonedPorts();
    boolean exists =
        input.claims().all().stream().anyMatch(one -> one.isHost() && !input.isToBeRecreated(one));
    var sentAt = input.saved().createSentAt().filter(_ -> !exists);
    if (sentAt.isPresent()) {
      noted = input.ask(new Lookup.PortsAbandonedAt(sentAt.get()));
    } else if (noted.isEmpty()) {
      return;
    }
    var left = noted.stream().filter(id -> input.ask(new Lookup.IsAbandonedPort(id))).toList();
    draft.save(input.saved().toNoteAbandoned(left));
    if (input.history().portsAbandonedForLong() && sentAt.isEmpty()) {
      left.forEach(id -> draft.add(new DeleteVipPort(id)));

    } else if (!left.isEmpty()) {
      // Every create makes its port before its load balancer, so a new port may be in use.
      input.history().lastRefusal().filter(_ -> !input.deleting()).ifPresent(draft.errors::add);
      draft.errors.add(
          new Problem(
              Reason.VIP_PORT_ABANDONED,
              "Octavia left port %s behind when it refused the load balancer."
                  .formatted(Phrases.firstOf(left)),
              "The controller deletes it after two minutes, and then goes on."));
    }
  }
}
