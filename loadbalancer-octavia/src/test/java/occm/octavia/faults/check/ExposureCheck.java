package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;
import static occm.octavia.faults.check.Violation.Rule.FAIL_CLOSED;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Checks that one write opens nothing wider than its Service allows. */
public record ExposureCheck(Facts before, Facts after) {

  public void check() {
    var old = before.cloud().resources();
    for (var desired : after.wanted()) {
      for (var balancer : after.balancersOf(desired)) {
        boolean madePublic =
            after.owns(desired, balancer)
                && after.cloud().floatingIpOn(balancer).isPresent()
                && before.cloud().floatingIpOn(balancer).isEmpty();
        require(
            !(madePublic && desired.isInternal()),
            FAIL_CLOSED,
            "internal %s got a floating IP",
            desired.name());
        require(
            !(desired.isInternalMisspelt()
                && after.owns(desired, balancer)
                && !balancer.isDeleting()
                && !old.containsKey(balancer.id())),
            FAIL_CLOSED,
            "%s got a load balancer that a rollback would expose",
            desired.name());
        for (var listener : after.listenersOf(desired, balancer)) {
          var earlier = Optional.ofNullable(old.get(listener.id()));
          boolean isNew = earlier.isEmpty() && !balancer.isDeleting();
          require(
              !(isNew
                  && desired.isInternal()
                  && !desired.isInternalMisspelt()
                  && after.cloud().floatingIpOn(balancer).isPresent()),
              FAIL_CLOSED,
              "internal %s got the public listener %s",
              desired.name(),
              listener);
          if (isNew
              || madePublic
              || earlier
                  .filter(
                      was ->
                          !DesiredService.rangesOf(was).equals(DesiredService.rangesOf(listener)))
                  .isPresent()) {
            require(
                isRestricted(desired, listener),
                FAIL_CLOSED,
                "%s was opened to more than %s",
                listener,
                desired.ranges());
          }
        }
      }
      if (after.setup().groupsRestrict() && desired.isRestricted()) {
        var added = new HashSet<>(admitted(after, desired));
        added.removeAll(admitted(before, desired));
        require(
            desired.ranges().containsAll(added),
            FAIL_CLOSED,
            "the group of %s now admits %s",
            desired.name(),
            added);
      }
    }
  }

  private boolean isRestricted(DesiredService desired, Item listener) {
    var open =
        after.setup().groupsRestrict()
            ? admitted(after, desired)
            : DesiredService.rangesOf(listener);
    return !desired.isRestricted() || desired.ranges().containsAll(open);
  }

  /** Who may reach the node ports that carry traffic. */
  private static Set<String> admitted(Facts facts, DesiredService desired) {
    var ports =
        desired.service().spec().ports().stream().map(port -> "" + port.nodePort()).toList();
    return facts.groupOf(desired).stream()
        .flatMap(group -> group.items("security_group_rules").stream())
        .filter(rule -> ports.contains(rule.text("port_range_min")))
        .map(rule -> rule.text("remote_ip_prefix"))
        .collect(toSet());
  }
}
