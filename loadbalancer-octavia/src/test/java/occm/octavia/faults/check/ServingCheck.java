package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.KEEPS_SERVING;
import static occm.octavia.faults.check.Violation.require;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.sim.Simulator;

/**
 * Checks that a port which carries connections before a step carries them after it, unless the plan
 * marked the step.
 */
public final class ServingCheck {
  /** A write to Octavia reaches the data plane within this time. */
  private static final Duration SETTLES = Duration.ofSeconds(5);

  private record Served(String uid, String address, int port, String balancerId) {}

  private final Simulator cloud;
  private List<Served> served = List.of();
  private Duration seenAt = Duration.ZERO;
  private Duration excusedUntil = Duration.ZERO;

  public ServingCheck(Simulator cloud) {
    this.cloud = cloud;
  }

  /** For a marked step, and for whatever someone else does. */
  public void excuse(Duration now) {
    excusedUntil = now.plus(SETTLES);
  }

  public void check(Facts facts, Duration now) {
    var earlier = seenAt.compareTo(excusedUntil) > 0 ? served : List.<Served>of();
    look(facts, now);
    for (var desired : facts.wanted()) {
      for (var port : desired.ports()) {
        earlier.stream()
            .filter(
                was ->
                    was.uid().equals(desired.uid()) && port.isTcp() && was.port() == port.number())
            .forEach(
                was ->
                    require(
                        cloud.carries(was.address(), was.port())
                            || isNobodysDoing(facts, port, was),
                        KEEPS_SERVING,
                        "%s stopped serving port %d, through no step that the plan marked",
                        desired.name(),
                        was.port()));
      }
    }
  }

  /** Takes what serves now as given, as after an event. */
  public void look(Facts facts, Duration now) {
    seenAt = now;
    served =
        facts.wanted().stream()
            .flatMap(
                desired ->
                    facts.servingOf(desired).stream()
                        .flatMap(
                            balancer ->
                                desired.tcpPorts().stream()
                                    .map(
                                        port ->
                                            new Served(
                                                desired.uid(),
                                                facts.addressOf(desired),
                                                port,
                                                balancer.id()))))
            .filter(one -> cloud.carries(one.address(), one.port()))
            .toList();
  }

  /**
   * Octavia failed an accepted write, the last member has gone, an operator disabled the listener,
   * or the members' network is closed.
   */
  private static boolean isNobodysDoing(Facts facts, DesiredPort port, Served was) {
    var desired = port.desired();
    return facts
        .cloud()
        .balancer(was.balancerId())
        .filter(
            balancer -> !balancer.isDeleting() && facts.cloud().hasAddress(balancer, was.address()))
        .filter(
            balancer ->
                balancer.json().findValuesAsString("provisioning_status").contains("ERROR")
                    || facts.truth().nodePortsClosed
                    || (desired.hasPodMembers() && facts.setup().has(Setup.Option.ROUTES))
                    || facts.listenersOf(desired, balancer).stream()
                        .filter(listener -> desired.portAt(listener).equals(Optional.of(port)))
                        .anyMatch(
                            listener ->
                                (!listener.isEnabled() && facts.truth().disabledByHand)
                                    || balancer
                                        .poolOf(listener)
                                        .filter(
                                            pool ->
                                                pool.hasNoUsableMember()
                                                    || (desired.hasPodMembers()
                                                        && new DesiredMembers(
                                                                facts, desired, balancer)
                                                            .mustStay(port, pool)
                                                            .isEmpty()))
                                        .isPresent()))
        .isPresent();
  }
}
