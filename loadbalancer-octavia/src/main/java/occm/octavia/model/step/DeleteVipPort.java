package occm.octavia.model.step;

import occm.octavia.model.step.Action.Impact;

/** Deletes a port that Octavia made for a load balancer which it then refused to create. */
public record DeleteVipPort(String id) implements Action {
  @Override
  public Summary summary() {
    return new Summary(Verb.DELETE, "port", "delete abandoned VIP port " + id, Impact.NONE);
  }
}
