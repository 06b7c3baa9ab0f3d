package occm.octavia.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.octavia.desired.ListenerSpec;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.ListenerKey;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/** The words for what the planners will not do. */
final class Problems {
  private static final String RECREATE = "loadbalancer.openstack.org/recreate";

  private Problems() {}

  static Problem namesake(String what, String loadBalancerId) {
    return new Problem(
        "LoadBalancerNotOurs",
        "%s bears this Service's name, but nothing shows that it is this cluster's, so it was left alone."
            .formatted(what),
        "If it is another cluster's, rename the Service or give each cluster its own --cluster-name. If it is this Service's, as after a restore, "
            + "annotate the Service with loadbalancer.openstack.org/adopt: "
            + loadBalancerId
            + ".");
  }

  static Problem unknownId(String id) {
    return new Problem(
        "LoadBalancerNotFound",
        "loadbalancer.openstack.org/load-balancer-id is \"%s\", but the project has no such load balancer."
            .formatted(id),
        "Correct the annotation, or remove it to get a load balancer of the Service's own.");
  }

  static Problem missing(String address, String token, boolean rebuildable) {
    return new Problem(
        "LoadBalancerMissing",
        "The load balancer that served %s has been deleted.".formatted(address),
        (rebuildable
                ? "It is rebuilt on that address after two drift checks. To rebuild it now"
                : "That address cannot be had again, or the load balancer was another Service's. To get a new one")
            + ", annotate the Service with "
            + RECREATE
            + ": "
            + token
            + ".");
  }

  static Problem vipUnavailable(String address, List<Cidr> ranges) {
    return new Problem(
        "InvalidSetting",
        "spec.loadBalancerIP is \"%s\", which the VIP cannot have.".formatted(address),
        "It must be a free address in %s."
            .formatted(ranges.stream().map(Cidr::toString).collect(joining(" or "))));
  }

  static Problem respeltInternal() {
    return new Problem(
        "InvalidSetting",
        "service.beta.kubernetes.io/openstack-internal-load-balancer is not exactly \"true\", and upstream's controller would give this Service a public address.",
        "Write \"true\".");
  }

  static Problem inError(LoadBalancer root, boolean mayRecreate) {
    return new Problem(
        "LoadBalancerInError",
        "Load balancer %s is in %s, and Octavia takes no change to it. It was kept, since it may still serve."
            .formatted(root.id(), root.provisioningStatus()),
        "Ask the cloud's operator for a failover"
            + (mayRecreate ? ", or " + recreate(root) : "")
            + ".");
  }

  static Problem failedToBoot(LoadBalancer root) {
    return new Problem(
        "LoadBalancerInError",
        "Load balancer %s went into ERROR before it served, so it is being replaced."
            .formatted(root.id()),
        "If this repeats, ask the cloud's operator to look at Octavia's logs.");
  }

  static Problem sharedRecreate(Claim claim) {
    return new Problem(
        "LoadBalancerShared",
        "Load balancer %s was not recreated, since this Service is not its only user."
            .formatted(claim.id()),
        "Remove " + RECREATE + ", or move the other Services off it first.");
  }

  static Problem needsRecreate(LoadBalancer root, String setting, String wanted, String actual) {
    return new Problem(
        "LoadBalancerChangeNeedsRecreate",
        "%s asks for %s, but the load balancer has %s. It was left, since changing that interrupts traffic."
            .formatted(setting, wanted, actual.isEmpty() ? "none" : actual),
        "To apply it, " + recreate(root) + ".");
  }

  static Problem addressInUse(FloatingIp ip, String fix) {
    return new Problem(
        "FloatingIpInUse",
        "Floating IP %s is attached to port %s, so it was left there."
            .formatted(ip.floatingIpAddress(), ip.portId()),
        fix);
  }

  static String giveUp(String address) {
    return "To give up %s for a new address, annotate the Service with %s: %s."
        .formatted(address, RECREATE, address);
  }

  static Problem cannotShare(String id, String why, String fix) {
    return new Problem(
        "LoadBalancerNotShareable",
        "This Service cannot share load balancer %s: %s.".formatted(id, why),
        fix);
  }

  static Problem portTaken(Listener holder) {
    return new Problem(
        "LoadBalancerPortInUse",
        "%s is held by listener %s (%s), which is not this Service's."
            .formatted(ListenerKey.of(holder), holder.id(), holder.name()),
        "Choose another port.");
  }

  static Problem protocolLeft(Listener listener, ListenerSpec wanted) {
    return new Problem(
        "LoadBalancerProtocolLeft",
        "Port %d should be %s with a %s pool, but is as upstream's controller read the Service. It was left, since changing it interrupts traffic."
            .formatted(wanted.port(), wanted.protocol(), wanted.pool().protocol()),
        "To apply it, write the annotations in lower case, or delete listener "
            + listener.id()
            + " in Octavia.");
  }

  private static String recreate(LoadBalancer root) {
    return "annotate the Service with " + RECREATE + ": " + root.id();
  }
}
