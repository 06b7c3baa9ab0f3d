package occm.octavia.faults.check;

import java.util.Optional;
import occm.core.model.NodeAddress;

/**
 * Where a port of a Local Service answers. The Node {@code c} runs none of its pods, unless the
 * user has said that every Node does, or no other member could serve.
 */
record LocalPods(Facts facts, DesiredPort port) {
  boolean answers(String address, int number) {
    return !lacksPods(address)
        || (number != port.memberPort()
            && number != port.desired().service().spec().healthCheckNodePort());
  }

  private boolean lacksPods(String address) {
    var desired = port.desired();
    var members =
        facts.servingOf(desired).stream()
            .flatMap(
                balancer ->
                    facts.listenersOf(desired, balancer).stream()
                        .filter(one -> desired.portAt(one).equals(Optional.of(port)))
                        .flatMap(one -> balancer.poolOf(one).stream()))
            .flatMap(pool -> pool.notDeleting("members").stream());
    var ofC =
        facts.nodes().stream()
            .filter(node -> node.name().equals("c"))
            .flatMap(node -> node.addresses().stream())
            .map(NodeAddress::address)
            .toList();
    return ofC.contains(address)
        && port.isLocal()
        && port.asksForMonitor(facts.setup())
        && !(facts.setup().has(Setup.Option.POD_MEMBERS) && !port.isTcp())
        && members.anyMatch(
            one ->
                !ofC.contains(one.text("address"))
                    && one.text("address").contains(":") == address.contains(":")
                    && one.isEnabled()
                    && one.status().equals("ACTIVE")
                    && !one.text("weight").equals("0"));
  }
}
