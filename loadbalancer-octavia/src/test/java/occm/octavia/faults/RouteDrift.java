package occm.octavia.faults;

import static java.util.stream.Collectors.joining;

import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;

/** Someone edits a Node's route or its address pair. */
record RouteDrift(String node, Change change) implements Event {

  enum Change {
    DELETE_ROUTE,
    MISDIRECT_ROUTE,
    DELETE_PAIR
  }

  @Override
  public void apply(Environment env) {
    var found = NodeEvent.find(env, node).filter(_ -> env.setup.has(Option.ROUTES));
    if (found.isEmpty()) {
      return;
    }
    var user = new OpenStackUser(env);
    var router = "routers/" + env.cloud.topology().routerId();
    var route =
        "{'router':{'routes':[{'destination':'"
            + found.get().podCidrs().getFirst()
            + "','nexthop':'%s'}]}}";
    if (change == Change.DELETE_PAIR) {
      CloudState.of(env.cloud)
          .portOf(found.get())
          .ifPresent(
              port ->
                  user.send(
                      "PUT",
                      "ports/" + port.id(),
                      "{'port':{'allowed_address_pairs':[%s]}}",
                      port.items("allowed_address_pairs").stream()
                          .map(pair -> pair.text("ip_address"))
                          .filter(range -> !range.startsWith(Setup.POD_RANGES))
                          .map("{'ip_address':'%s'}"::formatted)
                          .collect(joining(","))));
      return;
    }
    env.truth.routesWereEdited = true;
    user.send(
        "PUT", router + "/remove_extraroutes", route, found.get().addresses().getFirst().address());
    if (change == Change.MISDIRECT_ROUTE) {
      user.send("PUT", router + "/add_extraroutes", route, "10.0.15.9");
    }
  }
}
