package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.require;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import occm.core.model.Node;
import occm.core.model.ServicePort;

/**
 * Holds one write to the rule that whatever serves a Service stays, unless its user asked.
 *
 * @param knowsNodes whether the writer's cache of Nodes is current
 */
public record Destruction(Facts before, Picture after, boolean knowsNodes) {

  public void check() {
    var now = after.resources();
    for (var wish : before.wanted()) {
      for (var balancer : before.balancersOf(wish)) {
        if (!balancer.isGoing() && needs(before, wish, balancer)) {
          checkStays(wish, balancer, now);
        } else if (!balancer.isGoing()
            && wish.annotation("recreate").equals(balancer.id())
            && !now.containsKey(balancer.id())) {
          require(
              before.servingOf(wish).isEmpty()
                  || before.ledger().shares.containsKey(wish.uid())
                  || before.cloud().balancers().stream()
                      .noneMatch(
                          other ->
                              !other.isGoing()
                                  && wish.isDescribedBy(other)
                                  && !before.ledger().isHomeMade(other)),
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
        for (var wish : before.wanted()) {
          require(
              !before.addressOf(wish).equals(ip.text("floating_ip_address"))
                  || before.ledger().moving.contains(wish.uid())
                  || before.ownerOf(ip).filter(Wish::isInternal).isPresent()
                  || (before.servingOf(wish).isEmpty() && !before.owns(wish, ip)),
              DESTROY_NOTHING_UNASKED,
              "%s, the address of %s, was deleted",
              ip,
              wish.name());
        }
      }
    }
    before.noteKept();
  }

  /** Whether it serves the Service, whose user has asked neither for a move nor for a rebuild. */
  static boolean needs(Facts facts, Wish wish, Item balancer) {
    boolean serves =
        facts.cloud().answersAt(balancer, facts.addressOf(wish))
            || (facts.owns(wish, balancer) && facts.cloud().floatingIpOn(balancer).isPresent());
    return wish.isWanted()
        && serves
        && !facts.ledger().moving.contains(wish.uid())
        && !(facts.owns(wish, balancer) && wish.annotation("recreate").equals(balancer.id()));
  }

  private void checkStays(Wish wish, Item balancer, Map<String, Item> now) {
    require(
        now.containsKey(balancer.id()),
        DESTROY_NOTHING_UNASKED,
        "%s, which serves %s, was deleted",
        balancer,
        wish.name());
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
        wish.name());
    for (var listener : before.listenersOf(wish, balancer)) {
      wish.portServedBy(listener)
          .ifPresent(
              port -> {
                require(
                    now.containsKey(listener.id()),
                    DESTROY_NOTHING_UNASKED,
                    "%s, which %s wants, was deleted",
                    listener,
                    wish.name());
                balancer
                    .poolOf(listener)
                    .filter(pool -> pool.text("protocol").equals(wish.poolProtocol(port)))
                    .ifPresent(
                        pool -> {
                          require(
                              now.containsKey(pool.id()),
                              DESTROY_NOTHING_UNASKED,
                              "%s, which %s wants, was deleted",
                              pool,
                              wish.name());
                          checkMembersStay(wish, port, pool, now.get(pool.id()));
                        });
              });
    }
  }

  private void checkMembersStay(Wish wish, ServicePort port, Item pool, Item later) {
    for (var node : knowsNodes ? before.nodes() : List.<Node>of()) {
      Predicate<Item> isItsMember =
          member ->
              member.text("address").equals(Wish.addressOf(node))
                  && member.text("protocol_port").equals("" + port.nodePort());
      if ((wish.selects(node) || !before.anyNodeIsEligible())
          && pool.staying("members").stream().anyMatch(isItsMember)) {
        require(
            later.staying("members").stream().anyMatch(isItsMember),
            DESTROY_NOTHING_UNASKED,
            "Node %s was taken out of %s",
            node.name(),
            pool);
      }
    }
  }
}
