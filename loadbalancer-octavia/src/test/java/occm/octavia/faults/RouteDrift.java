package occm.octavia.faults;

import occm.octavia.faults.check.Picture;

/** Someone edits a Node's route or its address pair. */
record RouteDrift(String node, Deed deed) implements Event {

  enum Deed {
    DELETE_ROUTE,
    MISDIRECT_ROUTE,
    DELETE_PAIR
  }

  @Override
  public void happen(Stage stage) {
    var found = NodeEvent.find(stage, node).filter(_ -> stage.offer.routes());
    if (found.isEmpty()) {
      return;
    }
    var hands = new Hands(stage);
    var router = "routers/" + stage.cloud.topology().routerId();
    var route =
        "{'router':{'routes':[{'destination':'"
            + found.get().podCidrs().getFirst()
            + "','nexthop':'%s'}]}}";
    if (deed == Deed.DELETE_PAIR) {
      Picture.of(stage.cloud)
          .portOf(found.get())
          .ifPresent(
              port ->
                  hands.send("PUT", "ports/" + port.id(), "{'port':{'allowed_address_pairs':[]}}"));
      return;
    }
    stage.ledger.routesWereEdited = true;
    hands.send(
        "PUT", router + "/remove_extraroutes", route, found.get().addresses().getFirst().address());
    if (deed == Deed.MISDIRECT_ROUTE) {
      hands.send("PUT", router + "/add_extraroutes", route, "10.0.15.9");
    }
  }
}
