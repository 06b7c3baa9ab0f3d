package occm.sim.nova;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occm.sim.neutron.Neutron;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plugs Neutron ports into servers. A port that Nova made is deleted with its server; others stay.
 */
final class Interfaces {
  private final Neutron neutron;
  private final Set<String> madeByNova = new HashSet<>();

  Interfaces(Neutron neutron) {
    this.neutron = neutron;
  }

  void attach(ObjectNode server, String portId, String networkId, String address, Caller caller) {
    ObjectNode port;
    if (portId.isEmpty()) {
      var fields = object("network_id", networkId);
      port =
          neutron.createPort(
              address.isEmpty()
                  ? fields
                  : fields.set("fixed_ips", array(List.of(object("ip_address", address)))),
              caller);
      madeByNova.add(text(port, "id"));
    } else {
      port = neutron.port(portId, caller);
      if (!text(port, "device_id").isEmpty()) {
        throw new ApiError(409, "Port " + portId + " is still in use.");
      }
    }
    neutron.updatePort(
        port,
        object(
            "device_id",
            text(server, "id"),
            "device_owner",
            "compute:" + text(server, "OS-EXT-AZ:availability_zone"),
            "status",
            "ACTIVE"));
    server.withArrayProperty("attached").add(text(port, "id"));
  }

  void detach(ObjectNode port) {
    if (madeByNova.remove(text(port, "id"))) {
      neutron.deletePort(port);
    } else {
      neutron.updatePort(port, object("device_id", "", "device_owner", "", "status", "DOWN"));
    }
  }

  void detachAll(JsonNode server) {
    neutron.portsOf(text(server, "id")).forEach(this::detach);
  }
}
