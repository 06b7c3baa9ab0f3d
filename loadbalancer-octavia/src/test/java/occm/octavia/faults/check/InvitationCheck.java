package occm.octavia.faults.check;

import static java.util.stream.Collectors.toCollection;
import static occm.octavia.faults.check.Violation.Rule.INVITED_ONLY;
import static occm.octavia.faults.check.Violation.require;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that a Service gets no port and no address of another namespace without an invitation. */
public record InvitationCheck(Facts facts) {
  static final String REASON = "LoadBalancerNotInvited";

  /** For one write. */
  public void check(Facts after) {
    for (var desired : facts.services()) {
      for (var balancer : facts.cloud().balancers()) {
        var later = after.cloud().balancer(balancer.id());
        if (later.isPresent() && isUninvitedOn(desired, balancer)) {
          require(
              !isTaggedFor(desired, later.get()),
              INVITED_ONLY,
              "uninvited %s adopted %s",
              desired.name(),
              balancer);
          var opened = portsOf(desired, later.get());
          opened.removeAll(portsOf(desired, balancer));
          // A port whose listener is being replaced was open before.
          opened.removeAll(facts.truth().interrupted.getOrDefault(desired.uid(), Set.of()));
          require(
              opened.isEmpty(),
              INVITED_ONLY,
              "uninvited %s opened %s on %s",
              desired.name(),
              opened,
              balancer);
        }
      }
      for (var balancer : after.cloud().balancers()) {
        after
            .cloud()
            .floatingIpOn(balancer)
            .filter(_ -> after.owns(desired, balancer))
            .flatMap(ip -> facts.cloud().floatingIpAt(ip.text("floating_ip_address")))
            .filter(ip -> !ip.text("port_id").equals(balancer.text("vip_port_id")))
            .ifPresent(
                ip ->
                    require(
                        !isUninvitedTo(desired, ip),
                        INVITED_ONLY,
                        "uninvited %s took %s",
                        desired.name(),
                        ip));
      }
    }
  }

  /** Whether it asks for a load balancer or an address that it may not have. */
  boolean lacksInvitation(DesiredService desired) {
    return facts.balancersOf(desired).stream()
            .anyMatch(
                balancer -> isUninvitedOn(desired, balancer) || isNotYetAdopted(desired, balancer))
        || facts
            .cloud()
            .floatingIpAt(desired.requestedAddress())
            .filter(ip -> isUninvitedTo(desired, ip))
            .isPresent();
  }

  /** Once the owner has gone, the other Services of its namespace that are on it can invite. */
  boolean isUninvitedOn(DesiredService desired, Item balancer) {
    if (facts
        .truth()
        .operatorInvitations
        .getOrDefault(balancer.id(), Set.of())
        .contains(desired.namespace())) {
      return false;
    }
    if (isAdoptingProtected(desired, balancer)) {
      // With its Service gone, only its name shows the namespace.
      return isolates()
          && !balancer.text("name").contains("_" + desired.namespace() + "_")
          && !wasInvitedByLastOwner(desired, balancer);
    }
    boolean byOwnGroup =
        !desired.isInAnothersGroup() && balancer.texts("tags").contains(desired.groupTag());
    if (facts.owns(desired, balancer)
        || byOwnGroup
        || !(isolates() || desired.isInAnothersGroup())) {
      return false;
    }
    var owner = facts.ownerOf(balancer);
    var namespace =
        owner
            .map(DesiredService::namespace)
            .orElseGet(() -> facts.truth().isOurs(balancer) ? namespaceOf(balancer) : "");
    var inviters =
        owner
            .map(Stream::of)
            .orElseGet(
                () ->
                    facts.services().stream()
                        .filter(
                            other -> other.annotation("load-balancer-id").equals(balancer.id())));
    return !namespace.equals(desired.namespace())
        && !wasInvitedByLastOwner(desired, balancer)
        && inviters.noneMatch(
            other -> other.namespace().equals(namespace) && other.invites(desired));
  }

  /** The tag must be true to an invitation that the namespace really gave. */
  private boolean wasInvitedByLastOwner(DesiredService desired, Item item) {
    return !Collections.disjoint(
            item.texts("tags"), List.of("occm_invites_*", "occm_invites_" + desired.namespace()))
        && facts.truth().invitations.keySet().stream()
            .anyMatch(host -> facts.truth().hasEverInvited(host, desired.namespace()));
  }

  /**
   * One that a user allocated is anyone's until it has been used. One that was handed over bears
   * the tag of its new Service.
   */
  private boolean isUninvitedTo(DesiredService desired, Item ip) {
    var holder = facts.services().stream().filter(other -> isTaggedFor(other, ip)).findFirst();
    var namespace =
        holder
            .map(DesiredService::namespace)
            .orElse(facts.truth().lastNamespaces.getOrDefault(ip.id(), namespaceOf(ip)));
    return isolates()
        && !namespace.isEmpty()
        && !namespace.equals(desired.namespace())
        && !facts.addressOf(desired).equals(ip.text("floating_ip_address"))
        && !wasInvitedByLastOwner(desired, ip)
        && holder.or(() -> facts.ownerOf(ip)).filter(owner -> owner.invites(desired)).isEmpty();
  }

  /**
   * Until its adopter has tagged it, it looks like another cluster's, for which nobody can invite.
   */
  private boolean isNotYetAdopted(DesiredService desired, Item balancer) {
    return isolates()
        && !facts.owns(desired, balancer)
        && balancer.texts("tags").contains("occm_cluster_lost");
  }

  private boolean isAdoptingProtected(DesiredService desired, Item balancer) {
    return desired.annotation("adopt").equals(balancer.id())
        && balancer.texts("tags").contains("occm_protected")
        && !isTaggedFor(desired, balancer);
  }

  private static boolean isTaggedFor(DesiredService desired, Item item) {
    return item.texts("tags").contains("occm_service_" + desired.uid());
  }

  private boolean isolates() {
    return facts.setup().has(Setup.Option.ISOLATION);
  }

  private Set<Integer> portsOf(DesiredService desired, Item balancer) {
    return facts.listenersOf(desired, balancer).stream()
        .map(listener -> Integer.valueOf(listener.text("protocol_port")))
        .collect(toCollection(HashSet::new));
  }

  /** Of the Service that it was made for, or empty. */
  private static String namespaceOf(Item item) {
    return item.text("description").replaceFirst("^.* service (\\w+)/.*|.*", "$1");
  }
}
