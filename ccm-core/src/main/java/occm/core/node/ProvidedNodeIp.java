package occm.core.node;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.NodeAddress;
import occm.core.net.Ip;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/** The kubelet's {@code --node-ip}, which picks a Node's primary addresses. */
final class ProvidedNodeIp {

  private ProvidedNodeIp() {}

  /** Puts the chosen addresses first, and drops all others of their types. */
  static List<NodeAddress> narrow(String annotation, List<NodeAddress> addresses) {
    var chosen =
        parse(annotation).stream().flatMap(ip -> entriesOf(ip, addresses).stream()).toList();
    var types = chosen.stream().map(NodeAddress::type).collect(toSet());
    return Stream.concat(
            chosen.stream(), addresses.stream().filter(entry -> !types.contains(entry.type())))
        .toList();
  }

  private static List<Ip> parse(String annotation) {
    var parts = annotation.split(",", -1);
    var ips = Arrays.stream(parts).flatMap(part -> Ip.parse(part).stream()).toList();
    if (ips.stream().map(Ip::family).distinct().count() != parts.length) {
      throw new ProblemException(
          Reason.INVALID_NODE_IP,
          "The kubelet's --node-ip is \"%s\", so the Node was left as it is.".formatted(annotation),
          "Give one IP address, or one of each family with a comma between them.");
    }
    return ips;
  }

  private static List<NodeAddress> entriesOf(Ip ip, List<NodeAddress> addresses) {
    var entries =
        addresses.stream()
            .filter(entry -> Ip.parse(entry.address()).equals(Optional.of(ip)))
            .toList();
    if (entries.isEmpty()) {
      throw new ProblemException(
          Reason.INVALID_NODE_IP,
          "The kubelet's --node-ip %s is not among the server's addresses %s, so the Node was left as it is."
              .formatted(ip, addresses.stream().map(NodeAddress::address).toList()),
          "Correct --node-ip, or the [Networking] keys if they leave that address out.");
    }
    return entries;
  }
}
