package occm.sim;

import static occm.sim.http.Service.COMPUTE;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Boots, stops and deletes the standard project's servers, as its tenant would. */
public final class Servers {
  private final Simulator cloud;

  Servers(Simulator cloud) {
    this.cloud = cloud;
  }

  /** Boots a server on these networks, or on {@code private} if none is named. */
  public Server add(String name, String... networkIds) {
    var networks =
        networkIds.length == 0 ? List.of(cloud.topology().privateNetworkId()) : List.of(networkIds);
    return add(
        object("name", name, "networks", networks.stream().map(id -> object("uuid", id)).toList()));
  }

  /**
   * Boots a server from the fields of Nova's create call, such as {@code availability_zone}, {@code
   * metadata} or {@code accessIPv4}. The flavor and the network default to the standard ones.
   */
  public Server add(ObjectNode fields) {
    var topology = cloud.topology();
    var server =
        object(
                "flavorRef",
                topology.flavorId(),
                "networks",
                List.of(object("uuid", topology.privateNetworkId())))
            .setAll(fields);
    var id =
        text(
            cloud.tenant().post(COMPUTE, "servers", object("server", server)).path("server"), "id");
    var ports =
        cloud.inspect(
            region -> region.nova().portsOf(id).stream().map(ObjectNode::deepCopy).toList());
    return new Server(
        id,
        text(fields, "name"),
        ports.stream().map(port -> text(port, "id")).toList(),
        ports.stream()
            .flatMap(port -> items(port, "fixed_ips").stream())
            .map(fixed -> text(fixed, "ip_address"))
            .toList());
  }

  public void stop(String id) {
    cloud.tenant().post(COMPUTE, "servers/" + id + "/action", object("os-stop", null));
  }

  public void start(String id) {
    cloud.tenant().post(COMPUTE, "servers/" + id + "/action", object("os-start", null));
  }

  /** Brings back a server that is SOFT_DELETED. */
  public void restore(String id) {
    cloud.tenant().post(COMPUTE, "servers/" + id + "/action", object("restore", null));
  }

  public void delete(String id) {
    cloud.tenant().delete(COMPUTE, "servers/" + id);
  }

  /** Puts a server in any status, such as ERROR or SHELVED_OFFLOADED. */
  public void setStatus(String id, String status) {
    cloud.inspect(region -> region.nova().setStatus(id, status));
  }

  /** Moves a server to another host, which is in this zone. */
  public void migrate(String id, String zone) {
    cloud.inspect(region -> region.nova().migrate(id, zone));
  }

  /** Gives a server a new flavor of this name. */
  public void resize(String id, String flavorName) {
    var flavor =
        cloud.admin().post(COMPUTE, "flavors", object("flavor", object("name", flavorName)));
    cloud.inspect(region -> region.nova().resize(id, text(flavor.path("flavor"), "id")));
  }
}
