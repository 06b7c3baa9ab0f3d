package occm.sim.neutron;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;

/** Trunks, which show as {@code trunk_details} on their parent port. */
final class Trunks {
  private final Tables tables;

  Trunks(Tables tables) {
    this.tables = tables;
  }

  void register(Routes routes) {
    routes.on("POST", "trunks", this::create).on("DELETE", "trunks/*", this::delete);
  }

  private Reply create(Invocation call) {
    tables.validation.require("trunk");
    var asked = call.body().path("trunk");
    var parent = tables.ports.get(text(asked, "port_id"), call.caller());
    var subPorts =
        items(asked, "sub_ports").stream()
            .map(
                subPort ->
                    subPort
                        .deepCopy()
                        .put(
                            "mac_address",
                            text(
                                tables.ports.get(text(subPort, "port_id"), call.caller()),
                                "mac_address")))
            .toList();
    var id = tables.context.newId();
    tables.ports.update(
        parent, object("trunk_details", object("trunk_id", id, "sub_ports", subPorts)));
    return Reply.created(
        "trunk",
        object("id", id, "port_id", text(parent, "id"), "sub_ports", items(asked, "sub_ports")));
  }

  private Reply delete(Invocation call) {
    var id = call.segment(1);
    tables.ports.all().stream()
        .filter(
            port ->
                call.caller().mayTouch(port)
                    && text(port.path("trunk_details"), "trunk_id").equals(id))
        .findFirst()
        .orElseThrow(
            () -> new ApiError(404, "TrunkNotFound", "Trunk " + id + " could not be found."))
        .remove("trunk_details");
    return Reply.empty(204);
  }
}
