package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Load balancers to test on. */
abstract class OctaviaContract extends Contract {
  /** Creates a load balancer and remembers its ID under the name, without waiting for ACTIVE. */
  JsonNode createBalancer(String name, String fields) {
    var created =
        post(
                LOAD_BALANCER,
                "lbaas/loadbalancers",
                "{'loadbalancer':{'name':'$run-" + name + "'," + fields + "}}")
            .expect(201);
    remember(name, created);
    afterwards(() -> remove(name));
    return created;
  }

  void remove(String name) {
    var path = "lbaas/loadbalancers/$" + name;
    await(
        "the delete is accepted",
        () -> delete(LOAD_BALANCER, path + "?cascade=true").status() != 409);
    await("the load balancer is gone", () -> get(LOAD_BALANCER, path).status() == 404);
  }

  JsonNode settled(String name) {
    await(
        "the load balancer settles",
        () -> !text(read("loadbalancers/$" + name), "provisioning_status").startsWith("PENDING"));
    var balancer = read("loadbalancers/$" + name);
    assertHas(balancer, "{'provisioning_status':'ACTIVE'}");
    return balancer;
  }

  JsonNode read(String path) {
    return get(LOAD_BALANCER, "lbaas/" + path).expect(200);
  }

  /** Checks the answer to a write under $lb, and waits until the write is done. */
  JsonNode done(Answer answer, int status) {
    var result = answer.expect(status);
    settled("lb");
    return result;
  }

  void add(String name, String kind, String fields) {
    var created =
        done(post(LOAD_BALANCER, "lbaas/" + kind + "s", "{'" + kind + "':{" + fields + "}}"), 201);
    assertHas(created, "{'provisioning_status':'PENDING_CREATE'}");
    remember(name, created);
  }

  JsonNode update(String name, String kind, String fields) {
    done(
        put(LOAD_BALANCER, "lbaas/" + kind + "s/$" + name, "{'" + kind + "':{" + fields + "}}"),
        200);
    return read(kind + "s/$" + name);
  }

  /** The VIP ports that a refused create leaves behind. This also deletes them. */
  List<JsonNode> portsLeftByRefusal(String fields, int status, String words) {
    var before = column(get(NETWORK, "ports?network_id=$network").expect(200), "id");
    var answer =
        post(
            LOAD_BALANCER,
            "lbaas/loadbalancers",
            "{'loadbalancer':{'name':'$run-refused'," + fields + "}}");
    var balancers = read("loadbalancers?name=$run-refused");
    for (var balancer : balancers) {
      remember("refused", balancer);
      remove("refused");
    }
    var left =
        get(NETWORK, "ports?network_id=$network")
            .expect(200)
            .valueStream()
            .filter(port -> !before.contains(text(port, "id")))
            .toList();
    left.forEach(port -> delete(NETWORK, "ports/" + text(port, "id")).expect(204));
    answer.expectFault(status, fill(words));
    assertThat(balancers).isEmpty();
    return left;
  }

  boolean hasVersion(int minor) {
    return column(send("GET", endpoint("load-balancer").orElseThrow(), "").expect(200), "id")
        .contains("v2." + minor);
  }
}
