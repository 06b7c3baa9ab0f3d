package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.POLICY_HOLDS;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashSet;
import java.util.Set;

/** Checks that no write makes a port reachable from where the policy forbids. */
public record PolicyCheck(Facts facts) {
  static final String REASON = "PolicyViolation";

  /** For one write, whichever Service it was made for. */
  public void check(Facts after) {
    for (var desired : facts.wanted()) {
      if (facts.truth().policed.contains(desired.namespace())) {
        var opened = new PolicyCheck(after).openPorts(desired);
        opened.removeAll(openPorts(desired));
        require(opened.isEmpty(), POLICY_HOLDS, "%s of %s became public", opened, desired.name());
      }
    }
  }

  boolean isBrokenBy(DesiredService desired) {
    boolean internal = desired.isInternal() && !desired.isInternalMisspelt();
    return facts.truth().policed.contains(desired.namespace())
        && (desired.ports().stream()
                .anyMatch(port -> !Setup.POLICY_RANGES.containsAll(port.ranges()))
            || (!internal && (!desired.isRestrictedThroughout() || facts.cannotRestrict(desired))));
  }

  /** Also if a floating IP of its own would expose another Service. */
  boolean mayStop(DesiredService desired) {
    return isBrokenBy(desired)
        || facts.balancersOf(desired).stream()
            .filter(balancer -> facts.cloud().floatingIpOn(balancer).isEmpty())
            .anyMatch(
                balancer ->
                    facts.services().stream()
                        .filter(
                            other ->
                                !other.equals(desired)
                                    && facts.truth().policed.contains(other.namespace()))
                        .anyMatch(other -> !facts.listenersOf(other, balancer).isEmpty()));
  }

  /** Each as the load balancer's ID and the port. */
  private Set<String> openPorts(DesiredService desired) {
    var open = new HashSet<String>();
    for (var balancer : facts.balancersOf(desired)) {
      for (var listener : facts.listenersOf(desired, balancer)) {
        if (facts.cloud().floatingIpOn(balancer).isPresent()
            && !balancer.isDeleting()
            && !Setup.POLICY_RANGES.containsAll(admitted(desired, balancer, listener))) {
          open.add(balancer.id() + " " + listener.text("protocol_port"));
        }
      }
    }
    return open;
  }

  private Set<String> admitted(DesiredService desired, Item balancer, Item listener) {
    return facts.setupOn(balancer).groupsRestrict()
        ? desired.portAt(listener).map(port -> ExposureCheck.admitted(facts, port)).orElse(Set.of())
        : DesiredPort.admittedBy(listener, balancer.vipFamilies());
  }
}
