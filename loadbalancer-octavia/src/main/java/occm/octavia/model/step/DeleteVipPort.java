package occm.octavia.model.step;

import occm.octavia.model.step.Action.Impact;

/** Deletes the VIP port that Octavia left behind when it refused to create a load balancer. */
public record DeleteVipPort(String id) implements Action {
  @Override
  public Summary summary() {
    return new Summary(Verb.DELETE, "port", "delete abandoned VIP port " + id, Impact.NONE);
  }
}
