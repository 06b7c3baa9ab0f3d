package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;
import static occm.octavia.faults.check.Violation.Rule.FAIL_CLOSED;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Holds one write to the rule that nothing is opened wider than its Service allows. */
public record Exposure(Facts before, Facts after) {

  public void check() {
    var old = before.cloud().resources();
    for (var wish : after.wanted()) {
      for (var balancer : after.balancersOf(wish)) {
        boolean madePublic =
            after.owns(wish, balancer)
                && after.cloud().floatingIpOn(balancer).isPresent()
                && before.cloud().floatingIpOn(balancer).isEmpty();
        require(
            !(madePublic && wish.isInternal()),
            FAIL_CLOSED,
            "internal %s got a floating IP",
            wish.name());
        require(
            !(wish.isInternalMisspelt()
                && after.owns(wish, balancer)
                && !balancer.isGoing()
                && !old.containsKey(balancer.id())),
            FAIL_CLOSED,
            "%s got a load balancer that a rollback would expose",
            wish.name());
        for (var listener : after.listenersOf(wish, balancer)) {
          var earlier = Optional.ofNullable(old.get(listener.id()));
          boolean isNew = earlier.isEmpty() && !balancer.isGoing();
          require(
              !(isNew
                  && wish.isInternal()
                  && !wish.isInternalMisspelt()
                  && after.cloud().floatingIpOn(balancer).isPresent()),
              FAIL_CLOSED,
              "internal %s got the public listener %s",
              wish.name(),
              listener);
          if (isNew
              || madePublic
              || earlier
                  .filter(was -> !Wish.rangesOf(was).equals(Wish.rangesOf(listener)))
                  .isPresent()) {
            require(
                isRestricted(wish, listener),
                FAIL_CLOSED,
                "%s was opened to more than %s",
                listener,
                wish.ranges());
          }
        }
      }
      if (after.offer().groupsRestrict() && wish.isRestricted()) {
        var added = new HashSet<>(admitted(after, wish));
        added.removeAll(admitted(before, wish));
        require(
            wish.ranges().containsAll(added),
            FAIL_CLOSED,
            "the group of %s now admits %s",
            wish.name(),
            added);
      }
    }
  }

  private boolean isRestricted(Wish wish, Item listener) {
    var open = after.offer().groupsRestrict() ? admitted(after, wish) : Wish.rangesOf(listener);
    return !wish.isRestricted() || wish.ranges().containsAll(open);
  }

  /** Who may reach the node ports that carry traffic. */
  private static Set<String> admitted(Facts facts, Wish wish) {
    var ports = wish.service().spec().ports().stream().map(port -> "" + port.nodePort()).toList();
    return facts.groupOf(wish).stream()
        .flatMap(group -> group.items("security_group_rules").stream())
        .filter(rule -> ports.contains(rule.text("port_range_min")))
        .map(rule -> rule.text("remote_ip_prefix"))
        .collect(toSet());
  }
}
