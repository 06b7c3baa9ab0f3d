package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.Rule.READY_IS_TRUE;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import occm.sim.Simulator;

/** Asks the simulator's data plane, which can differ from what Octavia's API shows. */
public record TrafficCheck(Simulator cloud, Facts facts) {
  /** For a Service whose condition is, or is becoming, True. */
  public void checkReady(DesiredService desired) {
    var address = facts.truth().addresses.getOrDefault(desired.uid(), "");
    var outsider = address.contains(":") ? "2001:db9::1" : "233.252.0.1";
    boolean restricted =
        facts.setup().listenersRestrict()
            && desired.isRestricted()
            && facts.balancersOf(desired).stream()
                .noneMatch(balancer -> facts.truth().errorsHidden.contains(balancer.id()));
    for (int port : desired.tcpPorts()) {
      require(
          !address.isEmpty() && cloud.carries(address, port),
          READY_IS_TRUE,
          "%s is Ready, but no connection to %s port %d reaches a member",
          desired.name(),
          address,
          port);
      require(
          !restricted || !cloud.carries(outsider, address, port),
          READY_IS_TRUE,
          "%s is Ready, but port %d admits more than its source ranges",
          desired.name(),
          port);
    }
  }

  /** Once the controller has stopped writing. */
  public void checkSettled() {
    for (var desired : facts.wanted()) {
      var condition = desired.service().condition();
      if (condition.filter(shown -> shown.status().equals("True")).isPresent()) {
        checkReady(desired);
      }
      if (desired.reason().equals(ExpectedReasons.REPLACEMENT_REFUSED)) {
        var down = new TreeSet<>(facts.truth().interrupted.getOrDefault(desired.uid(), Set.of()));
        down.retainAll(desired.tcpPorts());
        down.removeAll(portsThatCarry(desired));
        require(
            down.isEmpty(),
            DESTROY_NOTHING_UNASKED,
            "ports %s of %s were taken down for a change that was refused, and not put back",
            down,
            desired.name());
      }
    }
  }

  /** Records the ports that carry traffic now, and whose listener is gone in {@code after}. */
  public void recordInterruptions(Facts after) {
    for (var desired : facts.wanted()) {
      var lost = listenerPorts(facts, desired);
      lost.removeAll(listenerPorts(after, desired));
      if (!lost.isEmpty()) {
        lost.retainAll(portsThatCarry(desired));
        facts.truth().interrupted.computeIfAbsent(desired.uid(), _ -> new HashSet<>()).addAll(lost);
      }
    }
  }

  private static Set<Integer> listenerPorts(Facts facts, DesiredService desired) {
    return facts.servingOf(desired).filter(balancer -> !balancer.isDeleting()).stream()
        .flatMap(balancer -> facts.listenersOf(desired, balancer).stream())
        .map(listener -> Integer.valueOf(listener.text("protocol_port")))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private List<Integer> portsThatCarry(DesiredService desired) {
    var address = facts.addressOf(desired);
    return desired.tcpPorts().stream()
        .filter(port -> !address.isEmpty() && cloud.carries(address, port))
        .toList();
  }
}
