package occm.e2e.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The cloud that the usual OS_ variables name, as a tenant with a password sees it. */
final class RealCloud {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final JsonMapper json = new JsonMapper();
  private final Map<String, String> endpoints = new TreeMap<>();
  private final String token;

  RealCloud() {
    var domain = Map.of("name", "Default");
    var user =
        Map.of(
            "name",
            System.getenv("OS_USERNAME"),
            "password",
            System.getenv("OS_PASSWORD"),
            "domain",
            domain);
    var auth =
        Map.of(
            "identity", Map.of("methods", List.of("password"), "password", Map.of("user", user)),
            "scope",
                Map.of(
                    "project", Map.of("name", System.getenv("OS_PROJECT_NAME"), "domain", domain)));
    var answer =
        send(
            HttpRequest.newBuilder(URI.create(System.getenv("OS_AUTH_URL") + "/auth/tokens"))
                .header("Content-Type", "application/json")
                .POST(
                    HttpRequest.BodyPublishers.ofString(
                        json.writeValueAsString(Map.of("auth", auth)))));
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

  /** A cloud.conf whose every address has been through {@code route}. */
  String cloudConf(UnaryOperator<String> route) {
    return "[Global]\nauth-url=%s\nusername=%s\npassword=%s\ntenant-name=%s\ndomain-name=Default\nregion=%s\n"
            .formatted(
                route.apply(System.getenv("OS_AUTH_URL")),
                System.getenv("OS_USERNAME"),
                System.getenv("OS_PASSWORD"),
                System.getenv("OS_PROJECT_NAME"),
                System.getenv("OS_REGION_NAME"))
        + Stream.of("compute", "network", "load-balancer")
            .map(type -> type + "-endpoint-override=" + route.apply(endpoints.get(type)) + "\n")
            .collect(joining());
  }

  /** Such as {@code listeners}. Only those whose JSON holds the text. */
  List<JsonNode> octavia(String collection, String text) {
    return list("load-balancer", "/v2.0/lbaas/" + collection, text);
  }

  List<JsonNode> neutron(String collection, String text) {
    return list("network", "/v2.0/" + collection, text);
  }

  private List<JsonNode> list(String type, String path, String text) {
    var answer =
        send(
            HttpRequest.newBuilder(URI.create(endpoints.get(type).replaceFirst("/$", "") + path))
                .header("X-Auth-Token", token));
    return json.readTree(answer.body())
        .path(path.substring(path.lastIndexOf('/') + 1).replace('-', '_'))
        .valueStream()
        .filter(item -> item.toString().contains(text))
        .toList();
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    var answer = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    assertThat(answer.statusCode()).as(answer.body()).isLessThan(300);
    return answer;
  }
}
