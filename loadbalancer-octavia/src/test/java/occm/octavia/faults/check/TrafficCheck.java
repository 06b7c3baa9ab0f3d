package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.Rule.READY_IS_TRUE;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import occm.core.model.Ingress;
import occm.sim.Simulator;

/** Asks the simulator's data plane, which can differ from what Octavia's API shows. */
public record TrafficCheck(Simulator cloud, Facts facts) {
  /** For a Service whose condition is, or is becoming, True. */
  public void checkReady(DesiredService desired) {
    var address = facts.truth().addresses.getOrDefault(desired.uid(), "");

    var addresses = new TreeSet<>(List.of(address));
    desired.service().ingress().stream()
        .map(Ingress::ip)
        .filter(ip -> !ip.isEmpty())
        .forEach(addresses::add);
    // The clients of an internal Service on ovn may be in the Nodes' own group, which admits them.
    boolean fromInside =
        facts.truth().nodePortsClosed
            && facts.balancersOf(desired).stream()
                .anyMatch(
                    one ->
                        facts.setupOn(one).isOvn()
                            && (facts.cloud().floatingIpOn(one).isEmpty() || one.hasIpv6Vip()));
    for (var port : desired.ports()) {
      cloud.answerAt(new LocalPods(facts, port)::answers);
      var lost =
          addresses.stream()
              .filter(
                  one ->
                      one.isEmpty()
                          || !(fromInside
                              || cloud.carriesAll(
                                  port.port().protocol().name(), one, port.number())))
              .toList();
      cloud.answerAt((_, _) -> true);
      for (var one : addresses) {
        require(
            !lost.contains(one),
            READY_IS_TRUE,
            "%s is Ready, but connections to %s port %d are lost",
            desired.name(),
            one,
            port.number());
      }
      facts.balancersOf(desired).stream()
          .filter(
              balancer ->
                  port.isTcp()
                      && port.isRestricted()
                      && facts.cloud().hasAddress(balancer, address))
          .forEach(balancer -> checkClosed(port, balancer));
    }
  }

  /** At each address of the load balancer, published or not. */
  private void checkClosed(DesiredPort port, Item balancer) {
    if (!facts.setupOn(balancer).listenersRestrict()
        || facts.truth().errorsHidden.contains(balancer.id())) {
      return;
    }
    var addresses = new TreeSet<>(balancer.vips());
    addresses.add(facts.cloud().addressOf(balancer));
    for (var address : addresses) {
      var outsider = address.contains(":") ? "2001:db9::1" : "233.252.0.1";
      require(
          !cloud.carries(outsider, address, port.number()),
          READY_IS_TRUE,
          "%s is Ready, but %s port %d admits more than its source ranges",
          port.desired().name(),
          address,
          port.number());
    }
  }

  /** Once the controller has stopped writing. */
  public void checkSettled() {
    for (var desired : facts.wanted()) {
      var condition = desired.service().condition();
      if (condition.filter(shown -> shown.status().equals("True")).isPresent()) {
        checkReady(desired);
      }
      if (desired.reason().equals(ExpectedReasons.REPLACEMENT_REFUSED)
          || isDownAfterRefusal(desired)) {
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

  /**
   * Whether a refused rebuild has left it without a load balancer, for a setting of the new one.
   */
  private boolean isDownAfterRefusal(DesiredService desired) {
    return desired.reason().equals(ExpectedReasons.UNSUPPORTED)
        && !desired.annotation("refused").isEmpty()
        && facts.balancersOf(desired).isEmpty();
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
