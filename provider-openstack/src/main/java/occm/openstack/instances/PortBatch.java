package occm.openstack.instances;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.openstack.compute.Server;
import occm.openstack.network.Networks;
import occm.openstack.network.Port;
import occm.openstack.network.Ports;

/** The ports and trunk subports of many servers, from a few shared lists. */
final class PortBatch {
  private final Networks networks;
  private final Supplier<Map<String, List<Port>>> byServer;
  private final Supplier<Map<String, Port>> subPortsById;

  PortBatch(Ports ports, Networks networks, List<String> serverIds) {
    this.networks = networks;
    this.byServer =
        new LazyRead<>(
            () -> ports.ofDevices(serverIds).stream().collect(groupingBy(Port::deviceId)));
    this.subPortsById =
        new LazyRead<>(
            () -> {
              var ids =
                  serverIds.stream()
                      .flatMap(id -> portsOf(id).stream())
                      .flatMap(port -> port.subPortIds().stream())
                      .toList();
              return ports.withIds(ids).stream()
                  .collect(toMap(Port::id, port -> port, (first, _) -> first));
            });
  }

  /**
   * Throws if any part could not be read, since a partial list would remove addresses from the
   * Node.
   */
  ServerAddresses of(Server server) {
    var ports = portsOf(server.id());
    var subPorts = new HashMap<String, List<Port>>();
    ports.stream()
        .flatMap(port -> port.subPortIds().stream())
        .flatMap(id -> Stream.ofNullable(subPortsById.get().get(id)))
        .forEach(
            subPort ->
                networks
                    .find(subPort.networkId())
                    .ifPresent(
                        network ->
                            subPorts
                                .computeIfAbsent(network.name(), _ -> new ArrayList<>())
                                .add(subPort)));
    return new ServerAddresses(server, ports, subPorts);
  }

  private List<Port> portsOf(String serverId) {
    return byServer.get().getOrDefault(serverId, List.of());
  }
}
