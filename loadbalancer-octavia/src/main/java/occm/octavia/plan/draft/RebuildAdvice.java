package occm.octavia.plan.draft;

import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.LoadBalancer;

/** Messages that advise the annotation {@code recreate}. */
public final class RebuildAdvice {
  public static final String RECREATE = "loadbalancer.openstack.org/recreate";

  private RebuildAdvice() {}

  public static Problem inError(LoadBalancer root, boolean mayRecreate) {
    return new Problem(
        Reason.LOAD_BALANCER_IN_ERROR,
        "Load balancer %s is in %s, and Octavia takes no change to it. It was kept, since it may still serve."
            .formatted(root.id(), root.provisioningStatus()),
        "Ask the cloud's operator for a failover"
            + (mayRecreate ? ", or " + recreate(root) : "")
            + ".");
  }

  public static Problem needsRecreate(
      LoadBalancer root, String setting, String wanted, String actual) {
    return new Problem(
        Reason.LOAD_BALANCER_CHANGE_NEEDS_RECREATE,
        "%s asks for %s, but the load balancer has %s. It was left, since changing that interrupts traffic."
            .formatted(setting, wanted, actual.isEmpty() ? "none" : actual),
        "To apply it, "
            + (Tags.usersIn(root.tags()).size() > 1
                ? "move the other Services off it, and then "
                : "")
            + recreate(root)
            + ".");
  }

  public static String giveUp(String address) {
    return "To give up %s for a new address, annotate the Service with %s: %s."
        .formatted(address, RECREATE, address);
  }

  public static String recreate(LoadBalancer root) {
    return "annotate the Service with " + RECREATE + ": " + root.id();
  }
}
