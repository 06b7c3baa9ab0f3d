package occm.octavia.model.stored;

/** The annotations that the controller writes. {@link SavedState} has their formats. */
public enum StateAnnotation {
  LOAD_BALANCER_ID("load-balancer-id", "The load balancer in use."),
  ADDRESS(
      "load-balancer-address",
      "Its floating IP, or else its VIP. With `dual-stack`, the IPv4 one."),
  BOUND_TO(
      "bound-to",
      "`<Service UID>/<ID>` of a load balancer that is inherited or shared, so that it is still found after the status and some of the members have changed. During a move it lists several IDs."),
  BOUND_REGION(
      "bound-region",
      "`<Service UID>/<region>` of the load balancer, where there are several [regions](../regions.md). During a move, `,leaving=<ID>` follows."),
  MOVING_FROM(
      "moving-from",
      "`<Service UID>/<old VIPs>`, while a change of address that was asked for is under way."),
  APPLIED_TAGS(
      "applied-tags",
      "`<Service UID>/<tags>` that came from the tag annotations, so that they can be removed again."),
  APPLIED_SPEC(
      "applied-spec",
      "`<Service UID>/<digest>` of what was last applied. Only in report mode, to tell an edit from drift after a restart."),
  REPLACED(
      "replaced",
      "`<Service UID>/<settings>` of a load balancer or listener that was deleted for a change, until its successor serves."),
  REFUSED(
      "refused",
      "`<Service UID>/<digest> <cause>` of a change that the cloud refused. While the settings have that digest, what `replaced` describes is kept."),
  ABANDONED_PORTS(
      "abandoned-ports",
      "`<Service UID>/<IDs>` of VIP ports that Octavia left behind when it refused a load balancer, until they are deleted. While a create is under way it is `<Service UID>/since:<Unix time>`."),
  ADOPT("adopt", "Set by you, and removed once the load balancer has been taken over.");

  private final String annotation;
  private final String help;

  StateAnnotation(String name, String help) {
    this.annotation = "loadbalancer.openstack.org/" + name;
    this.help = help;
  }

  public String annotation() {
    return annotation;
  }

  public String help() {
    return help;
  }
}
