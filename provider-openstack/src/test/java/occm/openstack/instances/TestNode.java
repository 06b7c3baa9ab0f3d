package occm.openstack.instances;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Node;
import occm.core.model.NodeAddress;

/** A Node for a test. */
final class TestNode {
  private TestNode() {}

  static Node named(String name) {
    return node(name, "", "", "");
  }

  static Node withProviderId(String providerId) {
    return node("node", providerId, "", "");
  }

  /** A Ready Node. */
  static Node node(String name, String providerId, String systemUuid, String address) {
    var addresses =
        address.isEmpty()
            ? List.<NodeAddress>of()
            : List.of(new NodeAddress(NodeAddress.INTERNAL_IP, address));
    return new Node(
        name,
        "uid-" + name + providerId,
        "1",
        Instant.EPOCH,
        false,
        Map.of(),
        Optional.empty(),
        providerId,
        systemUuid,
        List.of(),
        List.of(),
        addresses,
        true,
        Optional.empty());
  }
}
