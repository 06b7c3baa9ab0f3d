package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.rest.Json.object;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import occm.sim.http.Endpoint;
import occm.sim.http.Request;
import occm.sim.http.Response;
import occm.sim.http.Service;
import occm.sim.rest.Json;
import tools.jackson.databind.JsonNode;

/** A cloud on a clock that tests move, and a logged-in caller that reaches it without sockets. */
abstract class InProcess {
  private final AtomicReference<Instant> now =
      new AtomicReference<>(Instant.parse("2026-01-01T00:00:00Z"));
  final Simulator cloud = new Simulator(now::get, 1);
  final Topology ids = cloud.topology();
  String token = tokenOf(login(cloud, Topology.USER, Topology.PASSWORD, Topology.PROJECT));

  static Response login(Simulator cloud, String user, String password, String project) {
    var domain = object("name", "Default");
    return login(
        cloud,
        "password",
        object("user", object("name", user, "domain", domain, "password", password)),
        object("project", object("name", project, "domain", domain)));
  }

  static Response login(Simulator cloud, String method, JsonNode proof, JsonNode scope) {
    var auth =
        object("identity", object("methods", List.of(method), method, proof), "scope", scope)
            .removeNulls();
    return cloud.handle(
        new Request(
            "POST",
            URI.create(cloud.authUrl() + "/auth/tokens"),
            Map.of(),
            Json.bytes(object("auth", auth))));
  }

  static String tokenOf(Response login) {
    return login.headers().get("x-subject-token");
  }

  static JsonNode body(Response response) {
    return Json.parse(response.body());
  }

  /** Single quotes stand for double ones. */
  static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"').getBytes(UTF_8));
  }

  void pass(int seconds) {
    now.updateAndGet(time -> time.plusSeconds(seconds));
  }

  Response get(Service service, String path) {
    return call("GET", service, path, "");
  }

  Response call(String method, Service service, String path, String body) {
    return call(
        method, Endpoint.home(cloud.url().toString(), service).versionedUrl() + "/" + path, body);
  }

  Response call(String method, String url, String body) {
    return cloud.handle(
        new Request(
            method, URI.create(url), Map.of("x-auth-token", token), Json.bytes(json(body))));
  }

  Response createBalancer(String fields) {
    return call(
        "POST",
        LOAD_BALANCER,
        "lbaas/loadbalancers",
        "{'loadbalancer':{'vip_subnet_id':'"
            + ids.privateSubnetId()
            + "'"
            + (fields.isEmpty() ? "" : ",")
            + fields
            + "}}");
  }

  String newBalancer(String fields) {
    return body(createBalancer(fields)).at("/loadbalancer/id").stringValue();
  }
}
