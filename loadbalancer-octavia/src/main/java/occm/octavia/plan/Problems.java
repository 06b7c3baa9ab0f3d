package occm.octavia.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Group;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.Phrases;
import occm.octavia.model.Tags;
import occm.octavia.model.Vip;
import occm.octavia.ownership.Claim;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/** The wording of the planners' errors and warnings. */
public final class Problems {
  private static final String RECREATE = "loadbalancer.openstack.org/recreate";

  /**
   * How {@link #missing} starts. In the condition it outlasts a restart, as the sign that Octavia
   * served the Service.
   */
  public static final String SERVED_BEFORE = "The Octavia load balancer that served ";

  private Problems() {}

  static Problem namesake(String what, String loadBalancerId) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_OURS,
        "%s bears this Service's name, but nothing shows that it is this cluster's, so it was left alone."
            .formatted(what),
        "If it is another cluster's, rename the Service or give each cluster its own --cluster-name. If it is this Service's, as after a restore, "
            + "annotate the Service with loadbalancer.openstack.org/adopt: "
            + loadBalancerId
            + ". That works once the servers of its members have gone; until then the operator must run adopt --apply with that ID.");
  }

  static Problem namesake(LoadBalancer root) {
    if (!root.tags().contains(Tags.PROTECTED)) {
      return namesake("Load balancer " + root.id(), root.id());
    }
    return new Problem(
        Reason.LOAD_BALANCER_PROTECTED,
        "Load balancer %s bears this Service's name, and another Service gave it deletion protection, so it was left alone."
            .formatted(root.id()),
        "To take it over with its address, annotate the Service with loadbalancer.openstack.org/adopt: %s. If it is another cluster's, the operator must run adopt --apply with that ID. Otherwise rename the Service."
            .formatted(root.id()));
  }

  static Problem protectedInError(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_IN_ERROR,
        "Load balancer %s has deletion protection, but is in %s, so its listeners cannot be removed."
            .formatted(root.id(), root.provisioningStatus()),
        "Ask the cloud's operator for a failover, or remove deletion-protection to delete it.");
  }

  static Problem sharedMove(Claim claim, FloatingIp old) {
    return new Problem(
        Reason.LOAD_BALANCER_SHARED,
        "floating-ip asks for another address than %s, which other Services on load balancer %s publish too. It was left."
            .formatted(old.floatingIpAddress(), claim.id()),
        "Remove floating-ip, or move the other Services off it first. A group moves once all its Services name the address.");
  }

  static Problem groupWithoutLoadBalancer(Group group) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_FOUND,
        "The group %s has no load balancer, and only a Service in its own namespace can create that."
            .formatted(group),
        "Wait for one, or correct the group annotation.");
  }

  static Problem onlyForHost(String setting) {
    return new Problem(
        Reason.LOAD_BALANCER_SETTING_IGNORED,
        "This Service shares another's load balancer, so its %s has no effect.".formatted(setting),
        "Move %s to the Service that owns it.".formatted(setting));
  }

  static String chooseFreeAddress(Vip vip) {
    return vip.floating().pinned()
        ? "Set floating-ip to a free floating IP of the project."
        : "Choose a spec.loadBalancerIP that is free.";
  }

  static Problem unknownId(String id) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_FOUND,
        "loadbalancer.openstack.org/load-balancer-id is \"%s\", but the project has no such load balancer."
            .formatted(id),
        "Correct the annotation, or remove it to get a load balancer of the Service's own.");
  }

  static Problem missing(String address, String token, boolean rebuildable) {
    return new Problem(
        Reason.LOAD_BALANCER_MISSING,
        SERVED_BEFORE + address + " has been deleted.",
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
        Reason.INVALID_SETTING,
        "spec.loadBalancerIP is \"%s\", which the VIP cannot have.".formatted(address),
        "It must be a free address in %s%s."
            .formatted(
                ranges.stream().map(Cidr::toString).collect(joining(" or ")),
                Addresses.familyOf(address) == IpFamily.IPV6
                    ? ", and the subnet must not use SLAAC"
                    : ""));
  }

  static Problem respeltInternal() {
    return new Problem(
        Reason.INVALID_SETTING,
        "service.beta.kubernetes.io/openstack-internal-load-balancer is not exactly \"true\", and upstream's controller would give this Service a public address.",
        "Write \"true\".");
  }

  static Problem inError(LoadBalancer root, boolean mayRecreate) {
    return new Problem(
        Reason.LOAD_BALANCER_IN_ERROR,
        "Load balancer %s is in %s, and Octavia takes no change to it. It was kept, since it may still serve."
            .formatted(root.id(), root.provisioningStatus()),
        "Ask the cloud's operator for a failover"
            + (mayRecreate ? ", or " + recreate(root) : "")
            + ".");
  }

  static Problem failedToBoot(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_IN_ERROR,
        "Load balancer %s went into ERROR before it served, so it is being replaced."
            .formatted(root.id()),
        "If this repeats, ask the cloud's operator to look at Octavia's logs.");
  }

  static Problem sharedRecreate(Claim claim) {
    return new Problem(
        Reason.LOAD_BALANCER_SHARED,
        "Load balancer %s was not recreated, since this Service is not its only user."
            .formatted(claim.id()),
        "Remove "
            + RECREATE
            + ", or move the other Services off it first. A group is rebuilt once all its Services ask for that.");
  }

  static Problem needsRecreate(LoadBalancer root, String setting, String wanted, String actual) {
    return new Problem(
        Reason.LOAD_BALANCER_CHANGE_NEEDS_RECREATE,
        "%s asks for %s, but the load balancer has %s. It was left, since changing that interrupts traffic."
            .formatted(setting, wanted, actual.isEmpty() ? "none" : actual),
        "To apply it, "
            + (isShared(root) ? "move the other Services off it, and then " : "")
            + recreate(root)
            + ".");
  }

  static String giveUp(String address) {
    return "To give up %s for a new address, annotate the Service with %s: %s."
        .formatted(address, RECREATE, address);
  }

  static Problem protocolLeft(Listener listener, ListenerSpec wanted) {
    return new Problem(
        Reason.LOAD_BALANCER_PROTOCOL_LEFT,
        "Port %d should be %s with a %s pool, but is as upstream's controller read the Service. It was left, since changing it interrupts traffic."
            .formatted(wanted.port(), wanted.protocol(), wanted.poolProtocol()),
        "To apply it, write the annotations in lower case, or delete listener "
            + listener.id()
            + " in Octavia.");
  }

  static Problem poolShared(Listener listener) {
    return new Problem(
        Reason.LOAD_BALANCER_POOL_SHARED,
        "Pool %s serves several listeners, so it was left alone."
            .formatted(listener.defaultPoolId()),
        "Give listener %s a default pool of its own, or none.".formatted(listener.id()));
  }

  static Problem guestTags() {
    return new Problem(
        Reason.LOAD_BALANCER_TAGS_IGNORED,
        "Only a load balancer's owner can tag it.",
        "Move load-balancer-tags to that Service.");
  }

  static Problem renaming(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_RENAME,
        "This Service's resources on load balancer %s bear another cluster name, and are being renamed."
            .formatted(root.id()),
        "");
  }

  static Problem idReplaced(String id, LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_FOUND,
        "load-balancer-id named %s, which the Service cannot use, so it now names %s."
            .formatted(id, root.id()),
        "");
  }

  static Problem leftOver(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_LEFT_OVER,
        "Load balancer %s seems to serve this Service too. It stays until the Service is deleted."
            .formatted(root.id()),
        "");
  }

  static Problem noFloatingIpForIpv6(String vip) {
    return new Problem(
        Reason.LOAD_BALANCER_FLOATING_IP_SKIPPED,
        "IPv6 has no floating IPs, so the VIP %s is published.".formatted(vip),
        "");
  }

  static Problem floatingIpLost(String address, String fix) {
    return new Problem(
        Reason.FLOATING_IP_LOST,
        "Floating IP %s has been deleted, and there is no external network for another."
            .formatted(address),
        fix);
  }

  static Problem noExternalNetwork() {
    return new Problem(
        Reason.LOAD_BALANCER_FORCED_INTERNAL,
        "The project can see no external network, so the VIP is published.",
        "Set floating-network-id, or mark the Service as internal.");
  }

  static Problem stillPublic(FloatingIp ip) {
    return new Problem(
        Reason.LOAD_BALANCER_STILL_PUBLIC,
        "Floating IP %s was left, since upstream's controller read this Service as public."
            .formatted(ip.floatingIpAddress()),
        "To make it internal, write exactly \"true\".");
  }

  static Problem mixedSecurityGroups(List<String> portIds, boolean stateless) {
    return new Problem(
        Reason.SECURITY_GROUP_KINDS_MIXED,
        "Port %s has %s security groups and the Service's is %s. Neutron does not mix the two, so the node ports may be closed there."
            .formatted(
                Phrases.firstOf(portIds),
                stateless ? "stateful" : "stateless",
                stateless ? "stateless" : "stateful"),
        "Give all the Nodes' ports security groups of one kind.");
  }

  static Problem affinityWithoutTimeout(Capabilities capabilities, Claim claim) {
    return new Problem(
        Reason.LOAD_BALANCER_AFFINITY_IGNORED,
        capabilities
            + " applies session affinity only with a timeout, and an earlier controller made these pools without one. They were left.",
        "To update them, annotate the Service with loadbalancer.openstack.org/adopt: "
            + claim.id()
            + ".");
  }

  private static boolean isShared(LoadBalancer root) {
    return root.tags().stream().filter(tag -> tag.startsWith(Tags.USER_PREFIX)).count() > 1;
  }

  static String recreate(LoadBalancer root) {
    return "annotate the Service with " + RECREATE + ": " + root.id();
  }
}
