package occm.e2e.cloud;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The cloud that the usual OS_ variables name, as a tenant with a password sees it. */
public final class Tenant {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final JsonMapper json = new JsonMapper();
  private final Map<String, String> endpoints = new TreeMap<>();
  private final Map<String, String> variables;
  private String token = "";

  public Tenant() {
    this(System.getenv());
  }

  public Tenant(Map<String, String> variables) {
    this.variables = variables;
    var domain = Map.of("name", "Default");
    var user =
        Map.of(
            "name", variable("OS_USERNAME"), "password", variable("OS_PASSWORD"), "domain", domain);
    var auth =
        Map.of(
            "identity", Map.of("methods", List.of("password"), "password", Map.of("user", user)),
            "scope",
                Map.of("project", Map.of("name", variable("OS_PROJECT_NAME"), "domain", domain)));
    var answer =
        exchange(
            "POST",
            variable("OS_AUTH_URL") + "/auth/tokens",
            json.writeValueAsString(Map.of("auth", auth)));
    token = answer.headers().firstValue("X-Subject-Token").orElseThrow();
    for (var service : json.readTree(answer.body()).at("/token/catalog")) {
      service
          .path("endpoints")
          .valueStream()
          .filter(endpoint -> endpoint.path("interface").asString().equals("public"))
          .forEach(
              endpoint ->
                  endpoints.put(service.path("type").asString(), endpoint.path("url").asString()));
    }
  }

  /** A cloud.conf whose every call goes by way of the proxy. */
  public String cloudConf(CloudProxy proxy) {
    endpoints.values().forEach(proxy::route);
    return "[Global]\nauth-url=%s\nusername=%s\npassword=%s\ntenant-name=%s\ndomain-name=Default\nregion=%s\n"
        .formatted(
            proxy.route(variable("OS_AUTH_URL")),
            variable("OS_USERNAME"),
            variable("OS_PASSWORD"),
            variable("OS_PROJECT_NAME"),
            variable("OS_REGION_NAME"));
  }

  /** The items of a collection, such as {@code listeners}, whose JSON contains the text. */
  public List<JsonNode> octavia(String collection, String text) {
    return list("load-balancer", "/v2.0/lbaas/" + collection, text);
  }

  public List<JsonNode> neutron(String collection, String text) {
    return list("network", "/v2.0/" + collection, text);
  }

  /** Sends a request, and throws if the service refuses it. */
  public JsonNode send(String type, String method, String path, Map<String, ?> body) {
    var url = requireNonNull(endpoints.get(type), type).replaceFirst("/$", "") + path;
    return json.readTree(
        exchange(method, url, body.isEmpty() ? "" : json.writeValueAsString(body)).body());
  }

  private List<JsonNode> list(String type, String path, String text) {
    return send(type, "GET", path, Map.of())
        .path(path.substring(path.lastIndexOf('/') + 1).replace('-', '_'))
        .valueStream()
        .filter(item -> item.toString().contains(text))
        .toList();
  }

  private HttpResponse<String> exchange(String method, String url, String body) {
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .header("X-Auth-Token", token)
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    var answer = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    if (answer.statusCode() >= 300) {
      throw new IllegalStateException(
          "%s %s answered %d: %s".formatted(method, url, answer.statusCode(), answer.body()));
    }
    return answer;
  }

  private String variable(String name) {
    return requireNonNull(
        variables.get(name), name + " is not set. Source the cloud's openrc file.");
  }
}
