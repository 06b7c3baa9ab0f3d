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

          var admitted = DesiredPort.admittedBy(listener, balancer.vipFamilies());
          if (isNew
              || madePublic
              || earlier
                  .filter(
                      was -> !DesiredPort.admittedBy(was, balancer.vipFamilies()).equals(admitted))
                  .isPresent()) {
            desired
                .portAt(listener)
                .filter(DesiredPort::isRestricted)
                .ifPresent(
                    port ->
                        require(
                            port.ranges()
                                .containsAll(
                                    after.setupOn(balancer).groupsRestrict()
                                        ? admitted(after, port)
                                        : admitted),
                            FAIL_CLOSED,
                            "%s was opened to more than %s",
                            listener,
                            port.ranges()));
          }
        }
      }
      if (desired.isRestricted() && after.setupOf(desired).groupsRestrict()) {
        desired.ports().stream().filter(DesiredPort::isRestricted).forEach(this::checkGroup);
      }
    }
  }

  private void checkGroup(DesiredPort port) {
    var added = new HashSet<>(admitted(after, port));
    added.removeAll(admitted(before, port));
    require(
        port.ranges().containsAll(added),
        FAIL_CLOSED,
        "the group of %s now admits %s",
        port.desired().name(),
        added);
  }

  /**
   * Who may reach the port of its members. While the Service has an amphora too, as in a rebuild,
   * the Nodes' subnet must, and so does not count.
   */
  static Set<String> admitted(Facts facts, DesiredPort port) {
    boolean hasAmphora =
        facts.balancersOf(port.desired()).stream().anyMatch(one -> !facts.setupOn(one).isOvn());
    return facts.groupOf(port.desired()).stream()
        .flatMap(group -> group.items("security_group_rules").stream())
        .filter(rule -> rule.text("port_range_min").equals("" + port.memberPort()))
        .map(rule -> rule.text("remote_ip_prefix"))
        .filter(range -> !hasAmphora || !range.equals("10.0.0.0/20"))
        .collect(toSet());
  }
}
