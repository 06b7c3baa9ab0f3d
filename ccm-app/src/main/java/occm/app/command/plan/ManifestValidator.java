package occm.app.command.plan;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import occm.core.text.Printable;
import tools.jackson.databind.JsonNode;

/**
 * Refuses what Kubernetes would refuse in the parts of a Service that a plan reads. Without this, a
 * misspelt field or keyword would be planned as if it were absent.
 */
final class ManifestValidator {
  private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

  private final String subject;

  /** The subject starts each error, and names the file and the Service. */
  ManifestValidator(String subject) {
    this.subject = subject;
  }

  void checkFields(JsonNode service) {
    requireFields("", service, ServiceFields.SERVICE);
    requireFields("metadata.", service.path("metadata"), ServiceFields.METADATA);
    requireFields("spec.", service.path("spec"), ServiceFields.SPEC);
    service
        .at("/spec/ports")
        .forEach(port -> requireFields("spec.ports.", port, ServiceFields.PORT));
  }

  void checkValues(JsonNode service) {
    requireName("metadata.name", service.at("/metadata/name"));
    requireName("metadata.namespace", service.at("/metadata/namespace"));
    var spec = service.path("spec");
    requireOneOf(
        "spec.type", spec.path("type"), "ClusterIP", "NodePort", "LoadBalancer", "ExternalName");
    requireOneOf(
        "spec.externalTrafficPolicy", spec.path("externalTrafficPolicy"), "Cluster", "Local");
    requireOneOf("spec.sessionAffinity", spec.path("sessionAffinity"), "None", "ClientIP");
    requireOneOf(
        "spec.ipFamilyPolicy",
        spec.path("ipFamilyPolicy"),
        "SingleStack",
        "PreferDualStack",
        "RequireDualStack");
    spec.path("ipFamilies")
        .forEach(family -> requireOneOf("spec.ipFamilies", family, "IPv4", "IPv6"));
    requirePort("spec.healthCheckNodePort", spec.path("healthCheckNodePort"), 0);
    for (var port : spec.path("ports")) {
      requireOneOf("spec.ports.protocol", port.path("protocol"), "TCP", "UDP", "SCTP");
      requirePort("spec.ports.port", port.path("port"), 1);
      requirePort("spec.ports.nodePort", port.path("nodePort"), 0);
    }
  }

  private void requireFields(
      String parent, JsonNode object, Map<String, Predicate<JsonNode>> known) {
    object.forEachEntry(
        (name, value) -> {
          var type = known.get(name);
          if (type == null) {
            throw Manifest.invalid(
                subject + " has the unknown field " + parent + shown(name) + ".",
                "Check its spelling and its indentation.");
          }
          if (!value.isNull() && !type.test(value)) {
            throw Manifest.invalid(
                subject + " has a field of the wrong type: " + parent + name + ".",
                "kubectl explain service." + parent + name + " gives the right one.");
          }
        });
  }

  private void requireName(String field, JsonNode value) {
    if (!isUnset(value) && !(value.isString() && DNS_LABEL.matcher(value.asString()).matches())) {
      refuse(field, value, "Use at most 63 lower-case letters, digits and hyphens.");
    }
  }

  private void requireOneOf(String field, JsonNode value, String... keywords) {
    if (!isUnset(value) && !List.of(keywords).contains(value.asString(""))) {
      refuse(field, value, "Write one of " + String.join(", ", keywords) + ".");
    }
  }

  private void requirePort(String field, JsonNode value, int least) {
    int number =
        value.isMissingNode() || value.isNull() ? 0 : value.isInt() ? value.intValue() : -1;
    if (number < least || number > 65_535) {
      refuse(field, value, "Write a number from 1 to 65535, with no quotes and no leading zero.");
    }
  }

  private void refuse(String field, JsonNode value, String fix) {
    var found = value.isMissingNode() ? "lacks" : "has " + shown(value.toString()) + " in";
    throw Manifest.invalid("%s %s %s.".formatted(subject, found, field), fix);
  }

  private static boolean isUnset(JsonNode value) {
    return value.isMissingNode()
        || value.isNull()
        || (value.isString() && value.asString().isEmpty());
  }

  private static String shown(String text) {
    return Printable.line(text, 80);
  }
}
