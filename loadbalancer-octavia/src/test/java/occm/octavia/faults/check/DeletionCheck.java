package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.require;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import occm.core.model.Node;
import occm.core.model.ServicePort;

/**
 * Checks that one write deletes nothing that serves a Service, unless its user asked.
 *
 * @param knowsNodes whether the writer's cache of Nodes is current
 */
public record DeletionCheck(Facts before, CloudState after, boolean knowsNodes) {

  public void check() {
    var now = after.resources();
    for (var desired : before.wanted()) {
      for (var balancer : before.balancersOf(desired)) {
        if (!balancer.isDeleting() && needs(before, desired, balancer)) {
          checkStays(desired, balancer, now);
        } else if (!balancer.isDeleting()
            && desired.annotation("recreate").equals(balancer.id())
            && !now.containsKey(balancer.id())) {
          require(
              before.servingOf(desired).isEmpty()
                  || before.truth().shares.containsKey(desired.uid())
                  || before.cloud().balancers().stream()
                      .noneMatch(
                          other ->
                              !other.isDeleting()
                                  && desired.isDescribedBy(other)
                                  && !before.truth().isOurs(other)),
              DESTROY_NOTHING_UNASKED,
              "%s was deleted, though a namesake blocks its rebuild",
              balancer);
        }
      }
    }
    for (var ip : before.cloud().floatingIps()) {
      if (!now.containsKey(ip.id())) {
        require(
            before
                .ownerOf(ip)
                .filter(owner -> owner.annotation("keep-floatingip").equals("true"))
                .isEmpty(),
            DESTROY_NOTHING_UNASKED,
            "%s was to be kept",
            ip);
        for (var desired : before.wanted()) {
          require(
              !before.addressOf(desired).equals(ip.text("floating_ip_address"))
                  || before.truth().moving.contains(desired.uid())
                  || before.ownerOf(ip).filter(DesiredService::isInternal).isPresent()
                  || (before.servingOf(desired).isEmpty() && !before.owns(desired, ip)),
              DESTROY_NOTHING_UNASKED,
              "%s, the address of %s, was deleted",
              ip,
              desired.name());
        }
      }
    }
    before.recordKeptAddresses();
  }

  /** Whether it serves the Service, whose user has asked neither for a move nor for a rebuild. */
  static boolean needs(Facts facts, DesiredService desired, Item balancer) {
    boolean serves =
        facts.cloud().hasAddress(balancer, facts.addressOf(desired))
            || (facts.owns(desired, balancer) && facts.cloud().floatingIpOn(balancer).isPresent());
    return desired.isWanted()
        && serves
        && !facts.truth().moving.contains(desired.uid())
        && !(facts.owns(desired, balancer) && desired.annotation("recreate").equals(balancer.id()));
  }

  private void checkStays(DesiredService desired, Item balancer, Map<String, Item> now) {
    require(
        now.containsKey(balancer.id()),
        DESTROY_NOTHING_UNASKED,
        "%s, which serves %s, was deleted",
        balancer,
        desired.name());
    require(
        after.addressOf(balancer).equals(before.cloud().addressOf(balancer))
            || before.cloud().floatingIpOn(balancer).isEmpty()
            || before
                .ownerOf(balancer)
                .filter(owner -> owner.isInternal() && !owner.isInternalMisspelt())
                .isPresent(),
        DESTROY_NOTHING_UNASKED,
        "%s, which serves %s, lost its floating IP",
        balancer,
        desired.name());
    for (var listener : before.listenersOf(desired, balancer)) {
      desired
          .portServedBy(listener)
          .ifPresent(
              port -> {
                require(
                    now.containsKey(listener.id()),
                    DESTROY_NOTHING_UNASKED,
                    "%s, which %s wants, was deleted",
                    listener,
                    desired.name());
                balancer
                    .poolOf(listener)
                    .filter(pool -> pool.text("protocol").equals(desired.poolProtocol(port)))
                    .ifPresent(
                        pool -> {
                          require(
                              now.containsKey(pool.id()),
                              DESTROY_NOTHING_UNASKED,
                              "%s, which %s wants, was deleted",
                              pool,
                              desired.name());
                          checkMembersStay(desired, port, pool, now.get(pool.id()));
                        });
              });
    }
  }

  private void checkMembersStay(DesiredService desired, ServicePort port, Item pool, Item later) {
    for (var node : knowsNodes ? before.nodes() : List.<Node>of()) {
      Predicate<Item> isItsMember =
          member ->
              member.text("address").equals(DesiredService.addressOf(node))
                  && member.text("protocol_port").equals("" + port.nodePort());
      if ((desired.selects(node) || !before.anyNodeIsEligible())
          && pool.notDeleting("members").stream().anyMatch(isItsMember)) {
        require(
            later.notDeleting("members").stream().anyMatch(isItsMember),
            DESTROY_NOTHING_UNASKED,
            "Node %s was taken out of %s",
            node.name(),
            pool);
      }
    }
  }
}
