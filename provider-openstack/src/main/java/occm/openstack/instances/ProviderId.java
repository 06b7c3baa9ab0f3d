package occm.openstack.instances;

import java.util.Optional;
import occm.core.model.Node;

/** What a Node's {@code spec.providerID} says. */
public sealed interface ProviderId {
  /** The Node has none yet. */
  record Unset() implements ProviderId {}

  /** The region is empty in the usual form, {@code openstack:///<id>}. */
  record OfServer(String region, String serverId) implements ProviderId {
    public boolean isIn(String configuredRegion) {
      return region.isEmpty() || region.equals(configuredRegion);
    }

    @Override
    public String toString() {
      return "openstack://" + region + "/" + serverId;
    }
  }

  /** Another provider's, such as {@code k3s://edge-1}. */
  record Foreign() implements ProviderId {}

  /** Meant for OpenStack, or for no provider, but names no server. */
  record Malformed() implements ProviderId {}

  static ProviderId parse(String text) {
    if (text.isEmpty()) {
      return new Unset();
    }
    int schemeEnd = text.indexOf("://");
    if (schemeEnd >= 0 && !text.startsWith("openstack://")) {
      return new Foreign();
    }
    var parts = text.substring(schemeEnd < 0 ? 0 : schemeEnd + 3).split("/", -1);
    if (parts.length != 2) {
      return new Malformed();
    }
    return switch (parts[1]) {
      // In a URL these would not name a server, so Nova's answer would say nothing about one.
      case "", ".", "..", "detail" -> new Malformed();
      default -> new OfServer(parts[0], parts[1]);
    };
  }

  /** The ID of the Node's server, if it names one in this region. */
  static Optional<String> serverId(Node node, String region) {
    return parse(node.providerId()) instanceof OfServer id && id.isIn(region)
        ? Optional.of(id.serverId())
        : Optional.empty();
  }
}
