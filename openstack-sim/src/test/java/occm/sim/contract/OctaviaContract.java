package occm.sim.contract;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.rest.Json.text;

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
}
