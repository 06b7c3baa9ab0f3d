package occm.core.kube;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.model.Namespace;
import occm.core.model.SecretRead;
import occm.core.model.ServiceName;
import occm.core.text.Shared;
import occm.core.tls.Pem;
import tools.jackson.databind.JsonNode;

/** Reads the kinds that only some settings need. */
final class OptionalRecords {
  private OptionalRecords() {}

  static Namespace namespace(JsonNode json) {
    return new Namespace(json.at("/metadata/name").asString(""), Fields.labels(json));
  }

  /** Empty for a Pod that does not list the gate. */
  static Optional<GatedPod> gatedPod(JsonNode json) {
    if (json.at("/spec/readinessGates")
        .valueStream()
        .noneMatch(gate -> Fields.text(gate, "conditionType").equals(GatedPod.GATE))) {
      return Optional.empty();
    }
    var metadata = json.path("metadata");
    return Optional.of(
        new GatedPod(
            Shared.text(Fields.text(metadata, "namespace")),
            Fields.text(metadata, "name"),
            Fields.text(metadata, "uid"),
            Fields.labels(json),
            json.at("/status/podIPs").valueStream().map(one -> Fields.text(one, "ip")).toList(),
            Fields.isTrue(json, "ContainersReady"),
            metadata.hasNonNull("deletionTimestamp"),
            Fields.condition(json, GatedPod.GATE)));
  }

  static EndpointSlice endpointSlice(JsonNode json) {
    var metadata = json.path("metadata");
    return new EndpointSlice(
        new ServiceName(
            Fields.text(metadata, "namespace"),
            Fields.text(metadata.path("labels"), "kubernetes.io/service-name")),
        json.path("ports")
            .valueStream()
            .map(
                port ->
                    new EndpointSlice.Port(Fields.text(port, "name"), port.path("port").asInt(0)))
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
        Shared.text(Fields.text(json, "nodeName")),
        ready,
        conditions.path("serving").booleanValue(ready),
        conditions.path("terminating").booleanValue(false));
  }

  static SecretRead secret(JsonNode json) {
    Function<String, Pem> entry =
        key ->
            new Pem(
                "%s of Secret %s".formatted(key, json.at("/metadata/name").asString("")),
                new String(
                    Base64.getMimeDecoder().decode(Fields.text(json.path("data"), key)),
                    StandardCharsets.ISO_8859_1));
    return new SecretRead.Found(
        Fields.text(json, "type"),
        entry.apply("tls.crt"),
        entry.apply("tls.key"),
        entry.apply("ca.crt"));
  }
}
