package occm.sim.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.IDENTITY;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import occm.sim.http.Service;
import occm.sim.rest.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/**
 * A tenant's HTTP session with the cloud under test. Each test class makes what it needs, and
 * removes it afterwards. In paths and bodies {@code $name} stands for a remembered value, and in
 * bodies single quotes stand for double ones.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Contract {
  private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)");
  private static final int MOST_PAUSES = 1200;

  final Map<String, String> values = new HashMap<>();
  private final Deque<Runnable> cleanUps = new ArrayDeque<>();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  Target target;
  JsonNode session;
  String token = "";

  @BeforeAll
  void logIn() throws IOException {
    target = Target.choose();
    var answer = login(target.login());
    session = answer.expect(201);
    token = answer.header("X-Subject-Token");
    values.put("project", text(session.path("project"), "id"));
    values.put("run", "occm-contract-" + UUID.randomUUID().toString().substring(0, 8));
    values.put("absent", "00000000-0000-4000-8000-000000000000");
  }

  @AfterAll
  void cleanUp() {
    try (http) {
      assertAll(cleanUps.stream().map(step -> step::run));
    } finally {
      target.release().run();
    }
  }

  void afterwards(Runnable cleanUp) {
    cleanUps.push(cleanUp);
  }

  Answer login(JsonNode auth) {
    return send("POST", target.identityUrl() + "/auth/tokens", object("auth", auth).toString());
  }

  Optional<String> endpoint(String type) {
    var region = text(target.entry(), "region_name");
    return items(session, "catalog").stream()
        .filter(service -> text(service, "type").equals(type))
        .flatMap(service -> items(service, "endpoints").stream())
        .filter(
            each ->
                text(each, "interface").equals(target.entry().path("interface").asString("public"))
                    && (region.isEmpty() || region.equals(text(each, "region_id"))))
        .map(each -> text(each, "url").replaceAll("/$", ""))
        .findFirst();
  }

  String url(Service service, String path) {
    var endpoint =
        service == IDENTITY ? target.identityUrl() : endpoint(service.type()).orElseThrow();
    return (endpoint.contains("/" + service.version())
            ? endpoint
            : endpoint + "/" + service.version())
        + "/"
        + fill(path);
  }

  String fill(String template) {
    return VARIABLE
        .matcher(template)
        .replaceAll(found -> Objects.requireNonNull(values.get(found.group(1)), found.group()));
  }

  JsonNode json(String template) {
    return Json.parse(fill(template).replace('\'', '"').getBytes(UTF_8));
  }

  Answer get(Service service, String path, String... headers) {
    return send("GET", url(service, path), "", headers);
  }

  Answer post(Service service, String path, String body) {
    return send("POST", url(service, path), json(body).toString());
  }

  Answer put(Service service, String path, String body, String... headers) {
    return send("PUT", url(service, path), body.isEmpty() ? "" : json(body).toString(), headers);
  }

  Answer delete(Service service, String path) {
    return send("DELETE", url(service, path), "");
  }

  Answer send(String method, String url, String body, String... headers) {
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(Duration.ofMinutes(2))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .header("Accept", "application/json");
    if (!body.isEmpty()) {
      request.header("Content-Type", "application/json");
    }
    if (!token.isEmpty()) {
      request.header("X-Auth-Token", token);
    }
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    try {
      var response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.headers(), response.body());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(method + " " + url, e);
    }
  }

  /** Creates a Neutron resource, remembers its ID under the name, and deletes it afterwards. */
  JsonNode create(String name, String kind, String fields) {
    var collection = kind.replace('_', '-') + "s";
    var created = post(NETWORK, collection, "{'" + kind + "':" + fields + "}").expect(201);
    afterwards(
        () ->
            assertThat(delete(NETWORK, collection + "/" + remember(name, created)).status())
                .as(collection)
                .isIn(204, 404));
    remember(name, created);
    return created;
  }

  String remember(String name, JsonNode resource) {
    values.put(name, text(resource, "id"));
    return text(resource, "id");
  }

  /** Makes $network with $subnet, 192.168.240.0/24. */
  void createNetwork() {
    create("network", "network", "{'name':'$run'}");
    create(
        "subnet",
        "subnet",
        "{'name':'$run','network_id':'$network','cidr':'192.168.240.0/24','ip_version':4,'enable_dhcp':false}");
  }

  /** Joins $subnet to $external through $router. */
  void createRouter() {
    remember("external", get(NETWORK, "networks?router:external=true").expect(200).path(0));
    create(
        "router", "router", "{'name':'$run','external_gateway_info':{'network_id':'$external'}}");
    put(NETWORK, "routers/$router/add_router_interface", "{'subnet_id':'$subnet'}").expect(200);
    afterwards(
        () ->
            put(NETWORK, "routers/$router/remove_router_interface", "{'subnet_id':'$subnet'}")
                .expect(200));
  }

  void await(String what, BooleanSupplier done) {
    for (int pauses = 0; !done.getAsBoolean(); pauses++) {
      assertThat(pauses).as("pauses until " + what).isLessThan(MOST_PAUSES);
      target.pause().run();
    }
  }

  /** Checks the fields that the template names, and no others. */
  void assertHas(JsonNode actual, String template) {
    var expected = json(template);
    assertThat(actual.deepCopy().asObject().retain(expected.propertyNames()).properties())
        .containsExactlyInAnyOrderElementsOf(expected.properties());
  }

  static List<String> column(JsonNode rows, String field) {
    return rows.valueStream().map(row -> row.path(field).asString()).toList();
  }
}
