package occm.octavia.model.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;

/**
 * Something that can be a pool's member. Every endpoint is a Node.
 *
 * @param serverId empty unless the Node is a Nova server of this region
 */
public record Endpoint(
    String name,
    List<String> internalAddresses,
    List<String> externalAddresses,
    List<String> podRanges,
    Optional<String> serverId) {

  /** Internal addresses come first. */
  public Stream<String> addresses() {
    return Stream.concat(internalAddresses.stream(), externalAddresses.stream());
  }

  public List<String> addresses(IpFamily family) {
    // The usual Node, in each plan of a large cluster.
    if (internalAddresses.size() == 1 && externalAddresses.isEmpty()) {
      return Addresses.familyOf(internalAddresses.getFirst()) == family
          ? internalAddresses
          : List.of();
    }
    var found = new ArrayList<>(internalAddresses);
    found.addAll(externalAddresses);
    found.removeIf(address -> Addresses.familyOf(address) != family);
    return found;
  }
}
