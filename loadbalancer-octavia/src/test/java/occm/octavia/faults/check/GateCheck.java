package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.GATE_IS_TRUE;
import static occm.octavia.faults.check.Violation.require;

import java.util.List;
import occm.core.model.GatedPod;
import occm.core.model.Node;
import occm.sim.Simulator;

/**
 * Checks that a pod's readiness gate opens when, and only when, its load balancer can send it
 * traffic.
 */
public record GateCheck(Simulator cloud, Facts facts) {
  public void checkOpening(GatedPod pod) {
    for (var desired : selecting(pod)) {
      var hosts = facts.nodes().stream().filter(desired::selects).map(Node::name).toList();
      boolean wanted =
          facts.pods().get(desired.uid()).stream()
              .anyMatch(one -> one.podName().equals(pod.name()) && hosts.contains(one.nodeName()));
      for (int port : wanted ? desired.tcpPorts() : List.<Integer>of()) {
        require(
            facts.balancersOf(desired).stream()
                .flatMap(balancer -> balancer.vips().stream())
                .flatMap(vip -> cloud.targets(vip, port).stream())
                .anyMatch(pod.addresses()::contains),
            GATE_IS_TRUE,
            "the gate of %s opened, yet port %d of %s sends it nothing",
            pod.name(),
            port,
            desired.name());
      }
    }
  }

  /** Once the controller has stopped writing. */
  public void checkSettled(GatedPod pod) {
    require(
        !pod.isShut()
            || (pod.gate().isPresent()
                && selecting(pod).stream()
                    .anyMatch(
                        desired ->
                            !desired.reason().equals("Ready")
                                || !facts.truth().zeroWeights.isEmpty())),
        GATE_IS_TRUE,
        "the gate of %s stays shut: %s",
        pod.name(),
        pod.gate());
  }

  private List<DesiredService> selecting(GatedPod pod) {
    return facts.wanted().stream()
        .filter(
            desired -> desired.hasPodMembers() && desired.name().equals(pod.labels().get("app")))
        .toList();
  }
}
