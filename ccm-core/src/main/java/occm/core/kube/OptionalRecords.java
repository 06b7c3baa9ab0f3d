package occm.core.kube;

import java.util.HashMap;
import occm.core.model.EndpointSlice;
import occm.core.model.Namespace;
import occm.core.model.ServiceName;
import tools.jackson.databind.JsonNode;

/**
 * Reads the kinds that only some settings need. They come straight from JSON, so that no model jar
 * is shipped for them.
 */
final class OptionalRecords {
  private OptionalRecords() {}

  static Namespace namespace(JsonNode json) {
    var labels = new HashMap<String, String>();
    json.at("/metadata/labels").forEachEntry((key, value) -> labels.put(key, value.asString("")));
    return new Namespace(json.at("/metadata/name").asString(""), Fields.shared(labels));
  }

  static EndpointSlice endpointSlice(JsonNode json) {
    var metadata = json.path("metadata");
    return new EndpointSlice(
        new ServiceName(
            metadata.path("namespace").asString(""),
            metadata.path("labels").path("kubernetes.io/service-name").asString("")),
        json.path("ports")
            .valueStream()
            .map(
                port ->
                    new EndpointSlice.Port(
                        port.path("name").asString(""), port.path("port").asInt(0)))
            .toList(),
        json.path("endpoints").valueStream().map(OptionalRecords::endpoint).toList());
  }

  /** The defaults of the conditions are the API's. Only the first address has a meaning. */
  private static EndpointSlice.Endpoint endpoint(JsonNode json) {
    var conditions = json.path("conditions");
    boolean ready = conditions.path("ready").booleanValue(true);
    return new EndpointSlice.Endpoint(
        json.at("/addresses/0").asString(""),
        json.at("/targetRef/name").asString(""),
        json.path("nodeName").asString("").intern(),
        ready,
        conditions.path("serving").booleanValue(ready),
        conditions.path("terminating").booleanValue(false));
  }
}
