package occm.sim.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.util.Map;
import occm.sim.rest.Json;
import tools.jackson.databind.JsonNode;

record Answer(int status, HttpHeaders headers, String raw) {
  JsonNode json() {
    return Json.parse(raw.getBytes(UTF_8));
  }

  /** Checks the status, and returns what the body's envelope holds. */
  JsonNode expect(int wanted) {
    assertThat(status).as(raw).isEqualTo(wanted);
    var payload =
        json().propertyStream().filter(field -> !field.getKey().endsWith("_links")).findFirst();
    return payload.map(Map.Entry::getValue).orElseGet(this::json);
  }

  void expectNeutronError(int wanted, String type) {
    assertThat(text(expect(wanted), "type")).as(raw).isEqualTo(type);
  }

  void expectFault(int wanted, String words) {
    assertThat(status).as(raw).isEqualTo(wanted);
    assertThat(text(json(), "faultstring")).contains(words);
  }

  String header(String name) {
    return headers.firstValue(name).orElse("");
  }

  String nextPage() {
    return json()
        .propertyStream()
        .filter(field -> field.getKey().endsWith("_links"))
        .flatMap(field -> field.getValue().valueStream())
        .filter(link -> text(link, "rel").equals("next"))
        .map(link -> text(link, "href"))
        .findFirst()
        .orElse("");
  }
}
